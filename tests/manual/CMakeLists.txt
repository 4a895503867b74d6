stagelight_tests(reference api GTest::gtest_main)

# It is built with the tests, but only scripts/write-pictures runs it.
add_executable(manual_pictures pictures/ManualPictures.cpp)
target_link_libraries(manual_pictures PRIVATE window ui_test_main GTest::gmock)
if(NOT MSVC)
    target_compile_options(manual_pictures PRIVATE -O0)
endif()
add_dependencies(manual_pictures stagelight)

add_test(NAME manual COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:stagelight>)
