# For tests of the recipe where Bioconda is out of reach. Never publish it: it needs this machine's libraries.
package:
  name: htslib
  version: {{ environ["HTSLIB_VERSION"] }}

build:
  script: bash "$RECIPE_DIR/link.sh" "$PREFIX"
  binary_relocation: false
  missing_dso_whitelist: ["*"]
  run_exports:
    - htslib
