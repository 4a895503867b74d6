# Qt Network and its TLS and proxy libraries stay out of stagelight, which would otherwise load them for every run.
add_executable(stagelight-fetch main.cpp)
target_include_directories(stagelight-fetch PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(stagelight-fetch PRIVATE Qt6::Network)
target_compile_definitions(stagelight-fetch PRIVATE STAGELIGHT_VERSION="${PROJECT_VERSION}")
