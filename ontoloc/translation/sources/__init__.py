"""Where candidates come from. Each file offers wordings to a draft through the intake."""
