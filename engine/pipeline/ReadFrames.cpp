#include "engine/pipeline/FrameRecognition.h"
#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/PipelineReader.h"

namespace stagelight::pipeline {

std::optional<int> PipelineReader::readFrameChain(const ast::Expression &expression, const MethodCall &method,
                                                  bool splittable) {
    if (const BlockType *type = typeOfFrameCall(program, method, Holder::Session, Entrance::Read)) {
        return addCall(*type, expression, method, notAnRdd, splittable);
    }
    for (const Entrance entrance : {Entrance::Write, Entrance::MissingValues, Entrance::Groups}) {
        const BlockType *type = typeOfFrameCall(program, method, Holder::Frame, entrance);
        if (!type) {
            continue;
        }
        const Links links = *linksOf(method, entrance);
        bool isCertain = entrance != Entrance::Groups;
        // RDDs have groupBy too, with a function, and pandas has groupby.
        if (const auto first = isCertain ? std::nullopt : methodCall(*links.leads.front())) {
            if (!first->call->arguments.empty() && first->call->arguments.front().value->as<ast::Lambda>()) {
                return std::nullopt;
            }
            isCertain = first->name != "groupby" && (method.name == "agg" || onlyFramesHave(*first));
        }
        const int receiver =
            readValue(*links.receiver, splittable, isCertain ? Holder::Frame : Holder::Nothing);
        if (resultOf(receiver) == Holder::Frame) {
            return addCall(*type, expression, method, receiver, splittable);
        }
        readAhead = {links.receiver, receiver};
        break;
    }
    return std::nullopt;
}

bool PipelineReader::holdsFrame(const ast::Expression &expression) const {
    const auto *name = expression.as<ast::Name>();
    const auto known = name ? variables.find(variableAt(name->name, expression.span)) : variables.end();
    return known != variables.end() && resultOf(known->second) == Holder::Frame;
}

void PipelineReader::chooseSession() {
    if (!pipeline.home || !pipeline.home->session.empty()) {
        return;
    }
    Pipeline::Home &home = *pipeline.home;
    for (const auto &[name, made] : sessions) {
        if (made.body && Span{made.body->front().span.begin, made.body->back().span.end}.contains(
                             home.place.statement->span)) {
            home.session = name;
            home.sessionMade = made.statement;
        }
    }
    // A shell or a notebook has it ready.
    const bool isInShell =
        program.names.isMentioned("spark") || (home.context == "sc" && !program.names.isWritten("sc"));
    if (home.session.empty() && isInShell && !program.names.isWritten("spark")) {
        home.session = "spark";
    }
}

} // namespace stagelight::pipeline
