# Graphviz stays out of the window's process: it is not thread-safe, and its licence does not mix with the GPL.
add_executable(stagelight-layout main.cpp)
target_include_directories(stagelight-layout PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(stagelight-layout PRIVATE PkgConfig::graphviz nlohmann_json::nlohmann_json)
