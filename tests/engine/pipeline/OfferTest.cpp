#include "engine/pipeline/Offer.h"

#include "engine/api/RunProgram.h"
#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {
namespace {

/// Each block must work at once after one of the starts, and then `action` too.
void expectEveryBlockWorks(Api api, const std::vector<std::string> &starts, std::string_view action) {
    const SourceLanguage language = apiLanguage(api);
    EXPECT_EQ(std::ssize(offeredTypes(api)), std::ranges::count_if(catalogue(api), &BlockType::canBeAdded));
    for (const BlockType *type : offeredTypes(api)) {
        EXPECT_FALSE(describeType(*type).empty()) << type->title;
        if (type->isAboutFrames() || type->title == "URL" ||
            (!type->parameters.empty() && type->parameters.front().kind == Parameter::Kind::Path)) {
            continue;
        }
        std::string complaints;
        const bool works = std::ranges::any_of(starts, [&](const std::string &start) {
            EditedProgram program(start, language);
            if (!canAdd(program.pipeline, *type, targetAfter(program.pipeline, *type, -1))) {
                return false;
            }
            program.add(type->title);
            EXPECT_EQ(program.pipeline.blocks.at(program.selected).type->operation, type->operation)
                << program.text;
            if (!type->isAction()) {
                program.add(action);
            }
            const trace::Trace trace = traceProgram({.mode = RunRequest::Mode::Rehearsal,
                                                     .path = "offer",
                                                     .text = program.text,
                                                     .language = language});
            complaints += trace.failure ? program.text + trace.failure->diagnostic.headline() + '\n' : "";
            return !trace.failure;
        });
        EXPECT_TRUE(works) << type->title << '\n' << complaints;
    }
}

std::vector<std::string> around(const std::string &before, std::vector<std::string> texts,
                                const std::string &after) {
    for (std::string &text : texts) {
        text.insert(0, before).append(after);
    }
    return texts;
}

} // namespace

TEST(Offer, EveryPythonBlockIsDescribedAndWorksAtOnceOnRecordsThatSuitIt) {
    expectEveryBlockWorks(Api::PySpark,
                          around(newProgramText() + "x = sc.parallelize(",
                                 {"['a b', 'c']", "[('a', 1), ('b', 2)]", "[1, 2, 3]"}, ", 2)\n"),
                          "collect");
}

TEST(Offer, SoDoesEveryScalaBlock) {
    expectEveryBlockWorks(Api::ScalaSpark,
                          around(newProgramText(SourceLanguage::Scala) + "val x = sc.parallelize(",
                                 {R"(Seq("a b", "c"))", R"(Seq("a" -> 1, "b" -> 2))", "1 to 3"}, ", 2)\n"),
                          "collect");
}

TEST(Offer, SoDoesEveryScaldingBlock) {
    expectEveryBlockWorks(Api::Scalding,
                          around("val x = TypedPipe.from",
                                 {R"((Seq("a b", "c")))", R"((Seq("a" -> 1, "b" -> 2)).group)", "(1 to 3)",
                                  "(1 to 3).sum", "(1 to 3).groupAll.sorted", "(Seq(List(1, 2)))"},
                                 "\n"),
                          "dump");
}

} // namespace stagelight::pipeline
