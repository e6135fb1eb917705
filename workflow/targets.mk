.PHONY: workflow-test cluster-test

workflow-test: all ## Test the Snakemake workflow, the MultiQC summary and the Nextflow module's command
	@DNAPERIOD=$(abspath $(BUILD))/dnaperiod workflow/tests/run.sh

cluster-test: all ## Run the workflow through a one-node Slurm of its own (as root)
	@DNAPERIOD=$(abspath $(BUILD))/dnaperiod workflow/tests/run.sh --cluster
