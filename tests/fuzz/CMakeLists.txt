if(NOT STAGELIGHT_FUZZ)
    # Compiled and linted with everything else, so that the targets keep up with the engine.
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(fuzz_targets OBJECT ${sources})
    target_link_libraries(fuzz_targets PRIVATE api eventlog)
    target_compile_definitions(fuzz_targets PRIVATE STAGELIGHT_FUZZ_TARGET=fuzzPython
                                                    STAGELIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    return()
endif()

# Makes the program fuzz-<name> from a function of Targets.h. Further arguments are its sources.
function(stagelight_fuzzer name function library)
    add_executable(fuzz-${name} Main.cpp ${ARGN})
    target_link_libraries(fuzz-${name} PRIVATE ${library})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_compile_definitions(fuzz-${name} PRIVATE STAGELIGHT_FUZZ_TARGET=${function}
                                                    STAGELIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # What these sources do is no news to the fuzzer.
    target_compile_options(fuzz-${name} PRIVATE -fno-sanitize=fuzzer-no-link)
endfunction()

stagelight_fuzzer(python fuzzPython syntax Parsers.cpp)
stagelight_fuzzer(scala fuzzScala syntax Parsers.cpp)
stagelight_fuzzer(sql fuzzSql sql Sql.cpp MemoryFiles.cpp)
stagelight_fuzzer(evaluator fuzzEvaluator api Programs.cpp MemoryFiles.cpp Budget.cpp Mutator.cpp)
stagelight_fuzzer(csv fuzzCsv api Programs.cpp MemoryFiles.cpp Budget.cpp)
stagelight_fuzzer(event-log fuzzEventLog eventlog EventLog.cpp Mutator.cpp)
