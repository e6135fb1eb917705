process DNAPERIOD_ARRAYS {
    tag "${meta.id}"
    label 'process_medium'

    conda "${moduleDir}/environment.yml"
    // Without a dot in its first part, a name is looked up in the pipeline's registry.
    container "${task.accelerator ? 'dnaperiod.localhost/dnaperiod:0.1.0-cuda' : 'dnaperiod.localhost/dnaperiod:0.1.0'}"

    input:
    tuple val(meta), path(sequences)
    val mask

    output:
    tuple val(meta), path("*.arrays.tsv"), emit: tsv
    tuple val(meta), path("*.masked.fa.gz"), emit: masked, optional: true
    tuple val("${task.process}"), val('dnaperiod'), eval("dnaperiod --version | sed 's/^dnaperiod //'"), emit: versions_dnaperiod, topic: versions

    when:
    task.ext.when == null || task.ext.when

    script:
    def args = task.ext.args ?: ''
    def prefix = task.ext.prefix ?: "${meta.id}"
    def masking = mask ? "--mask '${prefix}.masked.fa.gz'" : ''
    def backend = task.accelerator ? 'auto' : 'cpu'
    """
    dnaperiod \\
        arrays \\
        --threads ${task.cpus} \\
        --backend ${backend} \\
        ${masking} \\
        ${args} \\
        --output "${prefix}.arrays.tsv" \\
        -- ${sequences}
    """

    stub:
    def prefix = task.ext.prefix ?: "${meta.id}"
    def masking = mask ? "echo | gzip > '${prefix}.masked.fa.gz'" : ''
    """
    touch "${prefix}.arrays.tsv"
    ${masking}
    """
}
