include(GoogleTest)

foreach(module syntax value host trace eval library rdd scheduler operations sql api pipeline teaching eventlog submit)
    stagelight_tests(engine/${module} ${module} GTest::gtest_main)
endforeach()

stagelight_tests(app eval GTest::gtest_main)
target_sources(app_tests PRIVATE ${PROJECT_SOURCE_DIR}/app/Watchdog.cpp)

if(LINUX)
    add_subdirectory(fuzz)
endif()

add_library(ui_test_main STATIC ui/Main.cpp)
target_link_libraries(ui_test_main PUBLIC theme Qt6::Test Qt6::Svg GTest::gtest)

# Further arguments are the programs that these tests start as children.
function(stagelight_ui_tests module)
    stagelight_tests(ui/${module} ${module} ui_test_main)
    foreach(child IN LISTS ARGN)
        if(TARGET ${module}_tests AND TARGET ${child})
            add_dependencies(${module}_tests ${child})
        endif()
    endforeach()
endfunction()

stagelight_ui_tests(theme)
stagelight_ui_tests(graph stagelight-layout)
foreach(module document build watch compare chart lessons spark window)
    stagelight_ui_tests(${module} stagelight stagelight-layout)
endforeach()

# Replays, their views and queries are tested on real programs.
target_link_libraries(trace_tests PRIVATE api)
target_link_libraries(sql_tests PRIVATE api)
target_link_libraries(eventlog_tests PRIVATE api)
target_link_libraries(teaching_tests PRIVATE api)
target_link_libraries(watch_tests PRIVATE api)

# Downloads are tested against a server on the loopback address.
target_link_libraries(window_tests PRIVATE Qt6::Network)

add_subdirectory(bench/window)

# One test for each group of programs with recordings from Apache Spark.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
file(GLOB groups CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/conformance/cases conformance/cases/*)
foreach(group IN LISTS groups)
    add_test(NAME conformance.${group}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/check
                     --run "'$<TARGET_FILE:stagelight>' run" ${group}/*)
endforeach()

add_subdirectory(manual)

if(NOT WIN32)
    add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
    set(stopping Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/app/stopping.py $<TARGET_FILE:stagelight>)
    add_test(NAME app.interrupts COMMAND ${stopping} Interrupts)
    # The allocator is what measures the process.
    if(STAGELIGHT_MIMALLOC)
        add_test(NAME app.memory COMMAND ${stopping} Memory)
    endif()
endif()
