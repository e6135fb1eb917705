# The Python package, which pip builds by way of pyproject.toml. It holds the module and the command.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS core.cpp)
target_compile_options(nanobind-static PRIVATE -w)  # its own sources
target_link_libraries(_core PRIVATE dnaperiod_api dnaperiod_io_api)
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_core dnaperiod PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS _core DESTINATION dnaperiod)
install(TARGETS dnaperiod DESTINATION dnaperiod/bin)
