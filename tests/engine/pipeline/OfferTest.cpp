#include "engine/pipeline/Offer.h"

#include "engine/api/RunProgram.h"
#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {

TEST(Offer, EveryBlockIsDescribedAndWorksAtOnceOnRecordsThatSuitIt) {
    const std::string inputs[] = {"['a b', 'c']", "[('a', 1), ('b', 2)]", "[1, 2, 3]"};
    ASSERT_FALSE(offeredTypes().empty());
    for (const BlockType *type : offeredTypes()) {
        EXPECT_FALSE(describeType(*type).empty()) << type->title;
        if (type->isSource() && !type->parameters.empty() &&
            type->parameters.front().kind == Parameter::Kind::Path) {
            continue;
        }
        std::string complaints;
        const bool works = std::ranges::any_of(inputs, [&](const std::string &records) {
            EditedProgram program(newProgramText() + "x = sc.parallelize(" + records + ", 2)\n");
            program.add(type->title);
            if (type->yieldsRdd()) {
                program.add("collect");
            }
            const trace::Trace trace =
                traceProgram({.mode = RunRequest::Mode::Rehearsal, .path = "offer.py", .text = program.text});
            complaints += trace.failure ? trace.failure->diagnostic.headline() + '\n' : "";
            return !trace.failure;
        });
        EXPECT_TRUE(works) << type->title << '\n' << complaints;
    }
}

} // namespace stagelight::pipeline
