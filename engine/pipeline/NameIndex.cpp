#include "engine/pipeline/NameIndex.h"

#include "engine/syntax/Overloaded.h"
#include "engine/syntax/Walk.h"

#include <algorithm>
#include <set>
#include <utility>

namespace stagelight::pipeline {

class NameIndex::Collector {
public:
    Collector(NameIndex &index, bool hasBlockScopes) : index(index), hasBlockScopes(hasBlockScopes) {}

    void read(const ast::Body &statements) {
        const ast::Body *outer = std::exchange(body, &statements);
        for (const ast::Statement &statement : statements) {
            read(statement);
        }
        body = outer;
    }

private:
    void read(const ast::Statement &statement) {
        if (const auto *function = statement.as<ast::FunctionDefinition>()) {
            define(function->name, statement.header);
            forEachExpression(statement, [&](const ast::Expression &part) { read(part); });
            inScope(true, [&] {
                define(function->parameters);
                read(function->body);
            });
            return;
        }
        std::vector<const ast::Expression *> targets;
        declare(statement, targets);
        forEachExpression(statement, [&](const ast::Expression &part) {
            if (std::ranges::find(targets, &part) == targets.end()) {
                read(part);
            }
        });
        const auto *assignment = statement.as<ast::Assignment>();
        const bool declares =
            !hasBlockScopes || !assignment || assignment->declaration != ast::Declaration::None;
        const auto readRest = [&] {
            for (const ast::Expression *target : targets) {
                // A loop without braces has no header apart from its body.
                write(*target, hasBlockScopes && !assignment ? target->span.end : statement.header.end,
                      declares);
            }
            forEachBody(statement, [&](const ast::Body &inner) { read(inner); });
        };
        if (statement.as<ast::ClassDefinition>() || (hasBlockScopes && !assignment)) {
            inScope(false, readRest);
        } else {
            readRest();
        }
    }

    /// Records the names that a statement sets outright, and lists the expressions that it assigns to.
    void declare(const ast::Statement &statement, std::vector<const ast::Expression *> &targets) {
        std::visit(Overloaded{
                       [&](const ast::Assignment &node) {
                           for (const auto &target : node.targets) {
                               targets.push_back(target.get());
                           }
                       },
                       [&](const ast::AugmentedAssignment &node) {
                           // It reads the name too, so its variable is only ever renamed as a whole.
                           if (const auto *name = node.target->as<ast::Name>()) {
                               index.mentions.push_back({.name = name->name,
                                                         .span = node.target->span,
                                                         .writes = true,
                                                         .at = statement.span.end,
                                                         .scope = scope});
                           }
                       },
                       [&](const ast::For &node) { targets.push_back(node.target.get()); },
                       [&](const ast::With &node) {
                           for (const auto &item : node.items) {
                               if (item.target) {
                                   targets.push_back(item.target.get());
                               }
                           }
                       },
                       [&](const ast::ClassDefinition &node) { define(node.name, statement.header); },
                       [&](const ast::Try &node) {
                           for (const auto &handler : node.handlers) {
                               define(handler.name, handler.header);
                           }
                       },
                       [&](const ast::Import &node) {
                           for (const auto &[name, alias, span] : node.names) {
                               define(alias.empty() ? name.substr(0, name.find('.')) : alias, span);
                           }
                       },
                       [&](const ast::ScopeDeclaration &node) {
                           for (const std::string &name : node.names) {
                               define(name, statement.span);
                               // The function may set the outer variable at any time.
                               const int inner = std::exchange(scope, 0);
                               define(name, {});
                               scope = inner;
                           }
                       },
                       [](const auto &) {},
                   },
                   statement.node);
    }

    void read(const ast::Expression &expression) {
        const auto readChild = [&](const ast::Expression &child) { read(child); };
        if (const auto *name = expression.as<ast::Name>()) {
            add({.name = name->name, .span = expression.span, .at = expression.span.begin});
        } else if (const auto *lambda = expression.as<ast::Lambda>()) {
            for (const ast::Parameter &parameter : lambda->parameters) {
                if (parameter.defaultValue) {
                    read(*parameter.defaultValue);
                }
            }
            inScope(false, [&] {
                define(lambda->parameters);
                read(*lambda->body);
            });
        } else if (const auto *comprehension = expression.as<ast::Comprehension>()) {
            const ast::Expression &outermost = *comprehension->clauses.front().iterable;
            read(outermost);
            inScope(false, [&] {
                for (const auto &clause : comprehension->clauses) {
                    write(*clause.target, expression.span.begin);
                }
                forEachChild(expression, [&](const ast::Expression &child) {
                    if (&child != &outermost) {
                        read(child);
                    }
                });
            });
        } else if (const auto *block = expression.as<ast::Block>()) {
            inScope(false, [&] { read(block->body); });
        } else if (const auto *loop = expression.as<ast::ForExpression>()) {
            inScope(false, [&] {
                for (const auto &clause : loop->clauses) {
                    write(*clause.target, expression.span.begin);
                }
                forEachChild(expression, readChild);
            });
        } else if (const auto *match = expression.as<ast::Match>()) {
            if (match->subject) {
                read(*match->subject);
            }
            std::ranges::for_each(match->cases, [&](const ast::Case &option) { read(option); });
        } else {
            if (const auto *named = expression.as<ast::NamedValue>()) {
                define(named->name, expression.span);
            }
            forEachChild(expression, readChild);
        }
    }

    void read(const ast::Case &option) {
        inScope(false, [&] {
            write(*option.pattern, option.pattern->span.begin);
            if (option.guard) {
                read(*option.guard);
            }
            read(*option.body);
        });
    }

    void write(const ast::Expression &target, std::uint32_t at, bool declares = true) {
        const auto *extractor = hasBlockScopes && declares ? target.as<ast::Call>() : nullptr;
        if (const auto *name = target.as<ast::Name>()) {
            add({.name = name->name, .span = target.span, .writes = true, .declares = declares, .at = at});
        } else if (extractor) {
            read(*extractor->callee);
            for (const ast::Argument &argument : extractor->arguments) {
                write(*argument.value, at);
            }
        } else if (target.as<ast::Collection>() || target.as<ast::Starred>() ||
                   target.as<ast::Ascription>()) {
            forEachChild(target, [&](const ast::Expression &part) { write(part, at); });
        } else {
            read(target);
        }
    }

    void define(const std::string &name, Span span) {
        if (!name.empty()) {
            add({.name = name, .span = span, .writes = true, .renamable = false, .at = span.begin});
        }
    }

    void define(const std::vector<ast::Parameter> &parameters) {
        for (const ast::Parameter &parameter : parameters) {
            define(parameter.name, parameter.span);
        }
    }

    void add(Mention mention) {
        mention.scope = scope;
        mention.body = body;
        index.mentions.push_back(std::move(mention));
    }

    template <class Action>
    void inScope(bool isFunction, const Action &action) {
        index.scopes.push_back({.parent = scope, .isFunction = isFunction});
        const int outer = std::exchange(scope, static_cast<int>(index.scopes.size()) - 1);
        action();
        scope = outer;
    }

    NameIndex &index;
    bool hasBlockScopes;
    int scope = 0;
    const ast::Body *body = nullptr;
};

NameIndex::NameIndex(const ast::Body &program, bool hasBlockScopes) : scopes(1) {
    Collector(*this, hasBlockScopes).read(program);
    std::ranges::stable_sort(mentions, {}, &Mention::span);
    for (int i = 0; i < std::ssize(mentions); ++i) {
        byName[mentions[i].name].push_back(i);
    }
    for (const auto &[name, sameName] : byName) {
        resolve(sameName);
    }
}

void NameIndex::resolve(const std::vector<int> &sameName) {
    std::set<int> writers;
    for (const int i : sameName) {
        if (mentions[i].writes && mentions[i].declares) {
            writers.insert(mentions[i].scope);
        }
    }
    for (const int i : sameName) {
        Mention &mention = mentions[i];
        for (mention.owner = mention.scope; mention.owner >= 0 && !writers.contains(mention.owner);
             mention.owner = scopes[mention.owner].parent) {
            mention.deferred = mention.deferred || scopes[mention.owner].isFunction;
        }
    }
}

bool NameIndex::isWritten(std::string_view name) const {
    const auto found = byName.find(name);
    return found != byName.end() &&
           std::ranges::any_of(found->second, [&](int i) { return mentions[i].writes; });
}

std::vector<const NameIndex::Mention *> NameIndex::within(Span span) const {
    std::vector<const Mention *> found;
    auto next = std::ranges::lower_bound(mentions, Span{span.begin, span.begin}, {}, &Mention::span);
    for (; next != mentions.end() && next->span.begin < span.end; ++next) {
        found.push_back(&*next);
    }
    return found;
}

int NameIndex::scopeAt(Span span) const {
    const auto found = std::ranges::lower_bound(mentions, span, {}, &Mention::span);
    return found == mentions.end() || found->span != span ? -1 : found->owner;
}

std::vector<const NameIndex::Mention *> NameIndex::variableAt(Span span) const {
    std::vector<const Mention *> found;
    if (const auto here = within(span); !here.empty()) {
        for (const int i : byName.at(here.front()->name)) {
            if (mentions[i].owner == here.front()->owner) {
                found.push_back(&mentions[i]);
            }
        }
    }
    return found;
}

std::optional<std::vector<Span>> NameIndex::usesOf(Span target) const {
    auto variable = variableAt(target);
    std::ranges::stable_sort(variable, {}, &Mention::at);
    const auto own = std::ranges::find(variable, target, &Mention::span);
    if (own == variable.end()) {
        return std::nullopt;
    }
    const bool isOnlyWrite = std::ranges::count(variable, true, &Mention::writes) == 1;
    const bool isStraight =
        variable.front()->writes && std::ranges::all_of(variable, [&](const Mention *other) {
            return other->writes ? other->body == (*own)->body && other->renamable && other->declares
                                 : !other->deferred;
        });
    if (!isOnlyWrite && !isStraight) {
        return std::nullopt;
    }
    std::vector<Span> uses;
    for (auto next = isOnlyWrite ? variable.begin() : own; next != variable.end(); ++next) {
        if (!(*next)->writes) {
            uses.push_back((*next)->span);
        } else if (next != own) {
            break;
        }
    }
    return uses;
}

std::vector<std::string> NameIndex::unsetNames() const {
    std::vector<std::string> names;
    for (const auto &[name, sameName] : byName) {
        std::map<int, std::uint32_t> firstWrites;
        for (const int i : sameName) {
            if (mentions[i].writes) {
                firstWrites.emplace(mentions[i].owner, mentions[i].at);
            }
        }
        if (std::ranges::any_of(sameName, [&](int i) {
                const Mention &mention = mentions[i];
                return mention.owner < 0 || (!mention.deferred && mention.at < firstWrites.at(mention.owner));
            })) {
            names.push_back(name);
        }
    }
    return names;
}

} // namespace stagelight::pipeline
