include(GoogleTest)

foreach(module syntax value host trace eval library rdd scheduler operations api pipeline)
    stagelight_tests(engine/${module} ${module} GTest::gtest_main)
endforeach()
