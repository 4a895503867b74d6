#pragma once

#include "engine/syntax/SyntaxTree.h"

#include <set>

/// Which names a piece of Python assigns, since that is what makes a name local.
namespace stagelight {

struct BoundNames {
    std::set<std::string> assigned;
    std::set<std::string> global;
    std::set<std::string> nonlocal;

    /// Not looking into inner functions and classes.
    void addBody(const ast::Body &body);
    void addTarget(const ast::Expression &target);
    /// The names that `:=` assigns.
    void addNamedValues(const ast::Expression &expression);
};

/// The variable that one name of an import statement sets.
std::string importedAs(const ast::ImportedName &imported);

} // namespace stagelight
