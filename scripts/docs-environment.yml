# What ./dev docs installs into .deps-docs/. This release of Furo takes no later Sphinx.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - doxygen=1.18.0
  - furo=2024.8.6
  - lxml=6.1.3
  - myst-parser=5.0.0
  - python=3.11
  - sphinx=8.2.3
  - sphinx-copybutton=0.5.2
