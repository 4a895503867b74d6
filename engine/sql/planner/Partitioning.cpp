#include "engine/sql/planner/Partitioning.h"

#include <algorithm>

namespace stagelight::sql {

bool Partitioning::clusters(const Exprs &wanted) const {
    const auto isWanted = [&](const ExprPtr &key) {
        return indexOf(wanted, key->is(Expr::SortOrder) ? *key->children.front() : *key) >= 0;
    };
    return kind == Kind::Single ||
           std::ranges::any_of(keys, [&](const Exprs &list) { return std::ranges::all_of(list, isWanted); });
}

bool Partitioning::follows(const Exprs &orders) const {
    const auto sharesStart = [&](const Exprs &list) {
        const auto [ours, theirs] = std::ranges::mismatch(
            list, orders, [](const ExprPtr &left, const ExprPtr &right) { return same(*left, *right); });
        return ours == list.end() || theirs == orders.end();
    };
    return kind == Kind::Single || (kind == Kind::Range && std::ranges::any_of(keys, sharesStart));
}

Partitioning Partitioning::through(const Exprs &items) const {
    const Exprs values = mapped(items, withoutAlias);
    Partitioning result{kind, count};
    for (const Exprs &list : keys) {
        bool isKept = true;
        const auto asOutput = [&](const ExprPtr &part) {
            const int index = indexOf(values, *part);
            isKept &= index >= 0 || !part->is(Expr::Column);
            return index < 0 ? nullptr : columnFor(items[index]);
        };
        Exprs outputs = mapped(list, [&](const ExprPtr &key) { return rewriteDown(key, asOutput); });
        if (isKept) {
            result.keys.push_back(std::move(outputs));
        }
    }
    return kind == Kind::Single || !result.keys.empty() ? result : Partitioning();
}

Partitioning Partitioning::renamed(const Exprs &from, const Exprs &to) const {
    auto column = to.begin();
    return through(mapped(from, [&](const ExprPtr &old) { return named(old, old->name, (*column++)->id); }));
}

} // namespace stagelight::sql
