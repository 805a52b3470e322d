# The linters that ./dev lint installs into .deps-lint/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - actionlint=1.7.12
  - mypy=2.3.0
  - python=3.11
  - ruff=0.16.9
