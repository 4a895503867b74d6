# Built with the tests, but no test: see docs/performance.md.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(window_bench ${sources})
target_link_libraries(window_bench PRIVATE window Qt6::Test)
add_dependencies(window_bench stagelight)
if(STAGELIGHT_MIMALLOC)
    target_link_libraries(window_bench PRIVATE mimalloc)
endif()
