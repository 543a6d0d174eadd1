// The page's entry. report.py inlines these modules into one scope, so their top-level names must all differ.

import "./keys.js";
import "./tree.js";
import { isOpen, rows } from "./data.js";
import { keeper } from "./keeper.js";
import { focusList } from "./list.js";
import { setFilter } from "./view.js";

keeper.start();
setFilter({ status: rows.some(isOpen) ? "open" : "all" });
focusList();
