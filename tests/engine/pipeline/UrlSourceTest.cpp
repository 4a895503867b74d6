#include "engine/api/RunProgram.h"
#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {

TEST(UrlBlock, ReadsTheLinesOfItsUrlInEitherLanguage) {
    for (const SourceLanguage language : {SourceLanguage::Python, SourceLanguage::Scala}) {
        EditedProgram program("", language);
        program.add("URL");
        ASSERT_EQ(program.pipeline.blocks.at(program.selected).title, "URL");
        const std::string url = program.pipeline.blocks.at(program.selected).fields.at(0).value;
        program.add("count");
        const trace::Trace trace =
            traceProgram({.mode = RunRequest::Mode::Rehearsal,
                          .text = program.text,
                          .language = language,
                          .fetching = {.standIns = {{url, STAGELIGHT_SOURCE_DIR "/samples/data/quay.txt"}}}});
        ASSERT_FALSE(trace.failure) << program.text;
        EXPECT_EQ(trace.results.at(0).table.rows.at(0).at(0).number, 4);
    }
}

TEST(UrlBlock, ImportsItsFunctionOnce) {
    EditedProgram program;
    program.add("URL", Target{});
    program.add("URL", Target{});
    EXPECT_EQ(program.text.find("import urlopen"), program.text.rfind("import urlopen"));
    EXPECT_THAT(program.outline(), testing::ElementsAre("URL", "URL"));
}

TEST(UrlBlock, IsOnlyACallThatGivesLines) {
    EXPECT_THAT(
        EditedProgram("a = sc.parallelize(urllib.request.urlopen(u).read().decode('latin-1').splitlines())\n"
                      "b = sc.parallelize(urlopen(u).read().split())\nc = sc.parallelize(urlopen(u).read())")
            .outline(),
        testing::ElementsAre("URL", "parallelize", "parallelize"));
}

} // namespace stagelight::pipeline
