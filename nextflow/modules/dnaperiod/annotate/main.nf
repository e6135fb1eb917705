process DNAPERIOD_ANNOTATE {
    tag "${meta.id}"
    label 'process_medium'

    conda "${moduleDir}/environment.yml"
    // Without a dot in its first part, a name is looked up in the pipeline's registry.
    container "${task.accelerator ? 'dnaperiod.localhost/dnaperiod:0.1.0-cuda' : 'dnaperiod.localhost/dnaperiod:0.1.0'}"

    input:
    tuple val(meta), path(sequences)
    tuple val(meta2), path(library)

    output:
    tuple val(meta), path("*.annotation"), emit: annotation
    tuple val(meta), path("*.annotation/families.fa"), emit: families
    tuple val(meta), path("*.annotation/*_mqc.json"), emit: multiqc
    tuple val("${task.process}"), val('dnaperiod'), eval("dnaperiod --version | sed 's/^dnaperiod //'"), emit: versions_dnaperiod, topic: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = task.ext.prefix ?: "${meta.id}"
    def known = library ? "--library ${library}" : ''
    def backend = task.accelerator ? 'auto' : 'cpu'
    """
    dnaperiod \\
        annotate \\
        --threads ${task.cpus} \\
        --backend ${backend} \\
        ${known} \\
        ${args} \\
        --name "${prefix}" \\
        --output "${prefix}.annotation" \\
        -- ${sequences}
    """

    stub:
    def prefix = task.ext.prefix ?: "${meta.id}"
    """
    mkdir "${prefix}.annotation"
    touch "${prefix}.annotation/families.fa" "${prefix}.annotation/${prefix}_mqc.json"
    """
}
