#include "engine/syntax/python/Targets.h"

#include "engine/syntax/ParseFailure.h"

#include <fmt/core.h>

#include <utility>

namespace stagelight::pysyntax {
namespace {

std::string_view describeTarget(const ast::Expression &target) {
    if (target.as<ast::Call>()) {
        return "a function call";
    }
    if (target.as<ast::Collection>() || target.as<ast::Dictionary>()) {
        return "a whole collection";
    }
    if (target.as<ast::NoneLiteral>() || target.as<ast::BoolLiteral>() || target.as<ast::IntLiteral>() ||
        target.as<ast::FloatLiteral>() || target.as<ast::StringLiteral>()) {
        return "a literal value";
    }
    return "this expression";
}

const ast::Expressions *unpackedItems(const ast::Expression &target) {
    const auto *collection = target.as<ast::Collection>();
    return collection && collection->kind != ast::Collection::Kind::Set ? &collection->items : nullptr;
}

} // namespace

void checkAssignable(const ast::Expression &target) {
    const ast::Expressions *items = unpackedItems(target);
    if (!items) {
        checkNotStarred(target);
        checkSingleTarget(target, "assign to");
        return;
    }
    bool starSeen = false;
    for (const ast::ExpressionPtr &item : *items) {
        const auto *starred = item->as<ast::Starred>();
        if (starred && std::exchange(starSeen, true)) {
            failParse(item->span, "only one target can have a star",
                      "The starred name takes whatever the others leave, so keep just one.");
        }
        checkAssignable(starred ? *starred->value : *item);
    }
}

void checkDeletable(const ast::Expression &target) {
    if (const ast::Expressions *items = unpackedItems(target)) {
        for (const ast::ExpressionPtr &item : *items) {
            checkDeletable(*item);
        }
    } else {
        checkSingleTarget(target, "delete");
    }
}

void checkSingleTarget(const ast::Expression &target, std::string_view action) {
    if (!target.as<ast::Name>() && !target.as<ast::Attribute>() && !target.as<ast::Subscript>()) {
        failParse(target.span, fmt::format("cannot {} {}", action, describeTarget(target)),
                  "Put a name, an attribute or an item such as counts[word] here. To compare, write ==.");
    }
}

void checkNotStarred(const ast::Expression &value) {
    if (value.as<ast::Starred>()) {
        failParse(value.span, "a starred expression cannot stand alone here",
                  "A star spreads items into a call, a list or a tuple, as in [*items].");
    }
}

} // namespace stagelight::pysyntax
