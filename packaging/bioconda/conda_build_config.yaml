# Bioconda's own settings have these too.
c_stdlib: [sysroot]
c_stdlib_version: ["2.17"]
