#include "engine/pipeline/FrameRecognition.h"

#include "engine/pipeline/Fields.h"
#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Recognition.h"
#include "engine/pipeline/TermForms.h"
#include "engine/sql/types/DataType.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::pipeline {
namespace {

bool hasFormat(const Links &links, std::string_view format) {
    const Slot slot = findSlot(links, {.keyword = "format", .site = Parameter::Site::Setting});
    const auto *name = slot.value ? slot.value->as<ast::StringLiteral>() : nullptr;
    return name && sql::foldName(name->value).ends_with(format);
}

/// Overloads are told apart by which arguments there are, and by which of them are numbers or flags.
bool fitsLinks(const BlockType &type, const Program &program, const Links &links) {
    using Kind = Parameter::Kind;
    if (!type.format.empty()) {
        return type.format == type.operation || hasFormat(links, type.format);
    }
    return std::ranges::all_of(type.parameters, [&](const Parameter &parameter) {
        const Slot slot = findSlot(links, parameter);
        if (parameter.takesRest() || !parameter.unset.empty()) {
            return slot.call != nullptr;
        }
        const bool mustBePlain = parameter.kind == Kind::Flag || parameter.kind == Kind::Constant ||
                                 parameter.kind == Kind::Partitions;
        return slot.value && !(mustBePlain && readField(program, parameter.kind, *slot.value).isCode);
    });
}

std::string termSummary(Parameter::Kind kind, const Term &term) {
    if (term.form.empty()) {
        return oneLine(term.code);
    }
    if (kind == Parameter::Kind::JoinKeys && term.column == term.operand) {
        return term.column;
    }
    const std::string operand =
        term.operandKind == Term::Operand::Text ? '"' + term.operand + '"' : term.operand;
    return fmt::format(fmt::runtime(termForm(kind, term.form)->brief), term.column, operand);
}

std::string fieldSummary(const Program &program, const BlockType &type, const Parameter &parameter,
                         const Field &field, const Slot &slot) {
    if (parameter.hasTerms() && !field.isCode) {
        std::vector<std::string> parts;
        parts.reserve(field.terms.size());
        for (const Term &term : field.terms) {
            parts.push_back(termSummary(parameter.kind, term));
        }
        const char *between = parameter.kind != Parameter::Kind::Condition ? ", "
                              : field.value == "any"                       ? " or "
                                                                           : " and ";
        return oneLine(fmt::to_string(fmt::join(parts, between)));
    }
    if (parameter.kind == Parameter::Kind::Broadcast) {
        return field.value == "true" ? "broadcast" : "";
    }
    const bool isShown = slot.value && parameter.site != Parameter::Site::Option &&
                         parameter.site != Parameter::Site::Receiver && !listItems(*slot.value) &&
                         (parameter.kind != Parameter::Kind::Choice || field.value != parameter.unset);
    return isShown ? argumentSummary(program, type, parameter, field, slot.value) : "";
}

} // namespace

const BlockType *typeOfFrameCall(const Program &program, const MethodCall &method, Holder receiver,
                                 Entrance entrance) {
    const BlockType *last = nullptr;
    for (const BlockType *type : typesOf(method.name, sparkApi(program.spelling.language))) {
        if (!type->isAboutFrames() || type->entrance != entrance || !type->worksOn(receiver)) {
            continue;
        }
        const auto links = linksOf(method, entrance);
        if (!links) {
            return nullptr;
        }
        if (fitsLinks(*type, program, *links)) {
            return type;
        }
        last = type;
    }
    return last;
}

bool onlyFramesHave(const MethodCall &method) {
    const auto &arguments = method.call->arguments;
    const bool takesName = !arguments.empty() && arguments.front().value->as<ast::StringLiteral>();
    return isOneOf(method.name,
                   "withColumn withColumns withColumnRenamed selectExpr printSchema dropDuplicates crossJoin "
                   "unionByName createOrReplaceTempView createTempView registerTempTable") ||
           (takesName && isOneOf(method.name, "select groupBy"));
}

void describeFrameCall(Block &block, const Program &program, const Links &links, const FrameTest &isFrame) {
    const BlockType &type = *block.type;
    std::vector<std::string> parts;
    for (const Parameter &parameter : type.parameters) {
        block.fields.push_back(readFrameField(program, links, parameter, isFrame));
        parts.push_back(
            fieldSummary(program, type, parameter, block.fields.back(), findSlot(links, parameter)));
    }
    const auto *callee = links.last.call->callee ? links.last.call->callee->as<ast::Attribute>() : nullptr;
    if (callee && type.parameters.empty() && !callee->typeArguments.empty()) {
        parts.push_back(callee->typeArguments.front().name);
    }
    std::erase(parts, "");
    const std::string rest =
        parts.empty() ? std::string(type.gloss) : fmt::to_string(fmt::join(parts, " · "));
    const std::string name = type.entrance == Entrance::Groups ? std::string(lastName(*links.leads.front()))
                             : type.gives == Holder::View      ? "view"
                                                               : type.spokenName();
    block.title = type.title;
    block.detail = name + (rest.empty() ? "" : "  ") + rest;
}

} // namespace stagelight::pipeline
