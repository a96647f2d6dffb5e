"""Fail if modules of `tracker` import each other in a circle, other than for type checking.

import-linter's own check is between packages, and the game's subjects rightly use one another.
"""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("tracker", exclude_type_checking_imports=True, cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
try:
    TopologicalSorter(imports).prepare()
except CycleError as error:
    sys.exit("An import cycle: " + " -> ".join(reversed(error.args[1])))
print(f"No import cycle among {len(imports)} modules.")
