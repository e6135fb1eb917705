// nextflow run nextflow --input 'genomes/*.fa.gz' [--analyses periods,arrays,mask,annotate]
include { DNAPERIOD_ANNOTATE } from './modules/dnaperiod/annotate/main'
include { DNAPERIOD_ARRAYS } from './modules/dnaperiod/arrays/main'
include { DNAPERIOD_PERIODS } from './modules/dnaperiod/periods/main'

workflow {
    if (!params.input) {
        error('Name the sequence files with --input')
    }
    analyses = params.analyses.tokenize(', ')
    if (!['periods', 'arrays', 'mask', 'annotate'].containsAll(analyses)) {
        error('--analyses takes periods, arrays, mask and annotate')
    }
    samples = channel.fromPath(params.input, checkIfExists: true)
        .map { path -> [[id: path.name.replaceFirst(/(\.[^.]+)?(\.b?gz)?$/, '')], path] }
    if ('periods' in analyses) {
        DNAPERIOD_PERIODS(samples, [[:], []])
    }
    if ('arrays' in analyses || 'mask' in analyses) {
        DNAPERIOD_ARRAYS(samples, 'mask' in analyses)
    }
    if ('annotate' in analyses) {
        DNAPERIOD_ANNOTATE(samples, [[:], []])
    }
}
