#pragma once

#include "engine/syntax/SyntaxTree.h"

#include <map>
#include <optional>
#include <string_view>

namespace stagelight::pipeline {

/// Where each variable of a program is read and written, so that edits can rename and move code safely.
class NameIndex {
public:
    struct Mention {
        std::string name;
        Span span;
        bool writes = false;
        bool declares = true;  ///< False where Scala sets a `var` again.
        bool renamable = true; ///< False for parameters, imports, definitions and `global` declarations.
        std::uint32_t at = 0;  ///< When it takes effect: an assignment does so after its value is read.
        int scope = 0;
        const ast::Body *body = nullptr;
        int owner = -1;        ///< The scope of its variable. None for a built-in or undefined name.
        bool deferred = false; ///< In a function that may run at any later time.
    };

    /// With block scopes, as in Scala, a variable belongs to the body that declares it.
    NameIndex(const ast::Body &program, bool hasBlockScopes);

    bool isMentioned(std::string_view name) const { return byName.contains(name); }
    bool isWritten(std::string_view name) const;
    std::vector<const Mention *> within(Span span) const;
    /// The scope of the variable that is mentioned at `span`; -1 if it is not the program's.
    int scopeAt(Span span) const;
    /// All mentions of the variable that is mentioned at `span`.
    std::vector<const Mention *> variableAt(Span span) const;
    /// The reads that see the assignment to the name at `target` and no other; none if loops, branches or
    /// functions mix it with other assignments.
    std::optional<std::vector<Span>> usesOf(Span target) const;
    /// The names that are read where nothing has set them yet, built-ins among them.
    std::vector<std::string> unsetNames() const;

private:
    struct Scope {
        int parent = -1;
        bool isFunction = false;
    };
    class Collector;

    void resolve(const std::vector<int> &sameName);

    std::vector<Scope> scopes;
    std::vector<Mention> mentions;
    std::map<std::string, std::vector<int>, std::less<>> byName;
};

} // namespace stagelight::pipeline
