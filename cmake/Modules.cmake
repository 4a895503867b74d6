# A folder is a module: its sources are found by walking it, and so are its tests.

# Makes the library <name> from the folder of that name. Further arguments are what it links.
function(stagelight_module name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${name}/*.h)
    if(sources)
        add_library(${name} STATIC ${sources} ${headers})
        set(scope PUBLIC)
    else()
        add_library(${name} INTERFACE)
        set(scope INTERFACE)
    endif()
    target_include_directories(${name} ${scope} ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} ${scope} ${ARGN})
endfunction()

# Makes the test program <last part of folder>_tests. Further arguments are what it links.
function(stagelight_tests folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock rapidcheck)
    target_compile_definitions(${name}_tests PRIVATE STAGELIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    if(NOT MSVC)
        target_compile_options(${name}_tests PRIVATE -O0) # halves their build time
    endif()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX ${name}. PROPERTIES TIMEOUT 300)
endfunction()
