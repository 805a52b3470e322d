# The Python linters that ./dev lint installs into .deps-lint/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mypy=2.3.0
  - python=3.11
  - ruff=0.16.9
