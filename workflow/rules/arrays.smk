# A genome takes seconds here, so each sample is one job.
rule arrays:
    input:
        sequences=sample_file,
    output:
        "results/{sample}.arrays.tsv",
    log:
        "logs/{sample}/arrays.log",
    params:
        options=options_of("arrays"),
    threads: config["threads"]
    resources:
        **RESOURCES,
    shell:
        command("arrays", "--output {output:q}")


rule mask:
    input:
        sequences=sample_file,
    output:
        "results/{sample}.masked.fa.gz",
    log:
        "logs/{sample}/mask.log",
    params:
        options=options_of("mask"),
    threads: config["threads"]
    resources:
        **RESOURCES,
    shell:
        command("arrays", "--output /dev/null --mask {output:q}")


rule annotate:
    input:
        sequences=sample_file,
        library=config["annotate"].get("library", []),
    output:
        directory("results/{sample}.annotation"),
    log:
        "logs/{sample}/annotate.log",
    params:
        options=options_of("annotate"),
    threads: config["threads"]
    resources:
        **RESOURCES,
    shell:
        command("annotate", "--name {wildcards.sample:q} --output {output:q}")
