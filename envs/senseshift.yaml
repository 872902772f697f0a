# From the clone's root: conda env create --file envs/senseshift.yaml && conda activate senseshift
name: senseshift
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable ..[example]
