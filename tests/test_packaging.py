"""The project as users install it: outside the checkout, with its models and its page."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from rdflib import SKOS, Graph, Literal, URIRef

ROOT = Path(__file__).resolve().parent.parent
THESAURUS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<https://example.org/water> a skos:Concept ; skos:prefLabel "Water"@en .
"""


def run(*command, cwd):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))
    }
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}


@pytest.fixture
def project(tmp_path):
    """A copy of the working tree, so that what is not yet committed is tested too."""
    copy = tmp_path / "project"
    for folder in ("ontoloc", "models"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    return copy


def wheel(project):
    run(sys.executable, "-m", "build", cwd=project)  # by way of the source archive
    return next(project.glob("dist/*.whl"))


def git_url(project):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All files"]):
        run("git", *settings, *step, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("requirement", [wheel, git_url])
def test_an_installed_copy_translates_a_file(requirement, project, tmp_path):
    home = tmp_path / "venv"
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    packages, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", requirement(project), cwd=home)
    # Borrow the dependencies. The .pth files of a folder named this way are not read: the checkout stays out.
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")

    shipped = {"models" / path for path in files_in(project / "models")}
    assert {".html", ".css", ".js"} <= {path.suffix for path in files_in(project / "ontoloc")}
    assert ".safetensors" in {path.suffix for path in shipped}
    assert files_in(packages / "ontoloc") == files_in(project / "ontoloc") | shipped
    shutil.rmtree(project / "ontoloc")
    shutil.rmtree(project / "models")

    (tmp_path / "water.ttl").write_text(THESAURUS, encoding="utf-8")
    run(scripts / "ontoloc", "translate", "water.ttl", "--to", "de", cwd=tmp_path)
    labels = set(
        Graph().parse(tmp_path / "water.de.ttl").objects(URIRef("https://example.org/water"), SKOS.prefLabel)
    )
    assert labels == {Literal("Water", lang="en"), Literal("Wasser", lang="de")}
    assert "Wasser" in (tmp_path / "water.de.report.html").read_text(encoding="utf-8")
