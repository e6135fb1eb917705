// The periods of some files: nextflow run nextflow --input 'genomes/*.fa.gz'
include { DNAPERIOD_PERIODS } from './modules/dnaperiod/periods/main'

workflow {
    if (!params.input) {
        error('Name the sequence files with --input')
    }
    samples = channel.fromPath(params.input, checkIfExists: true)
        .map { path -> [[id: path.name.replaceFirst(/(\.[^.]+)?(\.b?gz)?$/, '')], path] }
    DNAPERIOD_PERIODS(samples, [[:], []])
}
