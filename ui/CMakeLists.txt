set(CMAKE_AUTOMOC ON)
# Told that this is C++20, the moc of Qt 6.4 reads <concepts> and cannot parse it.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)

# In include order: a folder may include only those above it.
stagelight_module(theme trace Qt6::Widgets)
stagelight_module(graph theme Qt6::Svg)
stagelight_module(document theme pipeline $<LINK_ONLY:api>)
stagelight_module(build document graph)
stagelight_module(watch document graph)
stagelight_module(compare watch pipeline)
stagelight_module(chart document graph Qt6::Charts)
stagelight_module(lessons build watch teaching)
stagelight_module(spark compare submit)
stagelight_module(window spark chart compare lessons)

set(assets ${PROJECT_SOURCE_DIR}/assets)
file(GLOB icons CONFIGURE_DEPENDS ${assets}/icons/*.svg)
qt_add_resources(theme assets PREFIX / BASE ${assets} FILES ${assets}/style.qss ${icons})

target_compile_definitions(window PRIVATE STAGELIGHT_VERSION="${PROJECT_VERSION}")

# The gallery shows a copy of the samples, so that running one never writes in the source tree.
add_custom_target(samples COMMAND ${CMAKE_COMMAND} -E copy_directory
                  ${PROJECT_SOURCE_DIR}/samples ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/samples)
add_dependencies(window samples)

include(${PROJECT_SOURCE_DIR}/cmake/Translations.cmake)
