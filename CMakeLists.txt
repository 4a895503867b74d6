cmake_minimum_required(VERSION 3.25)
project(Stagelight VERSION 0.3.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Each program looks for the others, and for the samples, beside its own executable.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(CTest)
include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/Install.cmake)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
