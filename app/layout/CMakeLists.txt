# Graphviz stays out of the window's process: it is not thread-safe, and its licence does not mix with the GPL.
add_executable(stagelight-layout main.cpp)
target_link_libraries(stagelight-layout PRIVATE PkgConfig::graphviz nlohmann_json::nlohmann_json)
