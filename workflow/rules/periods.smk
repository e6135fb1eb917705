checkpoint plan:
    """One BED file for each part of an indexed genome; none if the sample is one job."""
    input:
        sequences=sample_file,
        indexes=sample_indexes,
    output:
        directory("results/plans/{sample}"),
    log:
        "logs/{sample}/plan.log",
    params:
        bases=config["bases_per_job"],
        script=Path(workflow.basedir, "scripts/plan.py"),
    resources:
        mem_mb=500,
        runtime=30,
    shell:
        "python3 {params.script:q} {params.bases} {output:q} -- {input.sequences:q} 2> {log:q}"


rule periods:
    input:
        sequences=sample_file,
        plan="results/plans/{sample}",
    output:
        table=temp("results/parts/{sample}/{part}.tsv"),
        summary=temp("results/parts/{sample}/{part}_mqc.json"),
    log:
        "logs/{sample}/{part}.log",
    params:
        options=lambda wildcards: options_of("periods")
        + ([] if wildcards.part == "whole" else ["--regions-file", part_bed(wildcards)]),
    threads: config["threads"]
    resources:
        **RESOURCES,
    shell:
        command("periods", "--output {output.table:q} --multiqc {output.summary:q}")


rule gather:
    input:
        tables=part_files(".tsv"),
        summaries=part_files("_mqc.json"),
    output:
        table="results/{sample}.periods.tsv",
        summary="results/{sample}_mqc.json",
    log:
        "logs/{sample}/gather.log",
    params:
        script=Path(workflow.basedir, "scripts/gather.py"),
    resources:
        mem_mb=500,
        runtime=30,
    shell:
        "python3 {params.script:q} {output.table:q} {output.summary:q}"
        " --tables {input.tables:q} --summaries {input.summaries:q} 2> {log:q}"
