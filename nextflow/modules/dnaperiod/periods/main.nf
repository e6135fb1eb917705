process DNAPERIOD_PERIODS {
    tag "${meta.id}"
    label 'process_medium'

    conda "${moduleDir}/environment.yml"
    // Without a dot in its first part, a name is looked up in the pipeline's registry.
    container "${task.accelerator ? 'dnaperiod.localhost/dnaperiod:0.1.0-cuda' : 'dnaperiod.localhost/dnaperiod:0.1.0'}"

    input:
    tuple val(meta), path(sequences)
    tuple val(meta2), path(bed)

    output:
    tuple val(meta), path("*.periods.tsv"), emit: tsv
    tuple val(meta), path("*.summary.json"), emit: summary
    tuple val(meta), path("*_mqc.json"), emit: multiqc
    tuple val("${task.process}"), val('dnaperiod'), eval("dnaperiod --version | sed 's/^dnaperiod //'"), emit: versions_dnaperiod, topic: versions
    path "versions.yml", emit: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = task.ext.prefix ?: "${meta.id}"
    def regions = bed ? "--regions-file ${bed}" : ''
    def backend = task.accelerator ? 'auto' : 'cpu'
    """
    dnaperiod \\
        periods \\
        --threads ${task.cpus} \\
        --backend ${backend} \\
        ${regions} \\
        ${args} \\
        --output "${prefix}.periods.tsv" \\
        --summary "${prefix}.summary.json" \\
        --multiqc "${prefix}_mqc.json" \\
        -- ${sequences}

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        dnaperiod: \$(dnaperiod --version | sed 's/^dnaperiod //')
    END_VERSIONS
    """

    stub:
    def prefix = task.ext.prefix ?: "${meta.id}"
    """
    touch "${prefix}.periods.tsv" "${prefix}.summary.json" "${prefix}_mqc.json"

    cat <<-END_VERSIONS > versions.yml
    "${task.process}":
        dnaperiod: \$(dnaperiod --version | sed 's/^dnaperiod //')
    END_VERSIONS
    """
}
