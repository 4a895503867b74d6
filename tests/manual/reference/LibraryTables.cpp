#include "tests/manual/reference/LibraryTables.h"

#include "engine/api/fetching/WebModules.h"
#include "engine/api/plotting/Data.h"
#include "engine/api/plotting/Drawing.h"
#include "engine/api/plotting/Plotting.h"
#include "engine/api/python/DbUtils.h"
#include "engine/eval/Attributes.h"
#include "engine/eval/Unavailable.h"
#include "engine/library/ModuleNames.h"
#include "engine/library/python/Builtins.h"
#include "engine/library/python/Python.h"
#include "engine/library/scala/Collections.h"
#include "tests/manual/reference/Markdown.h"

#include <set>

namespace stagelight::reference {
namespace {

/// A row for each module, and after it one for each class or object in it that has members.
class MemberTable {
public:
    void addModule(const Value &module) { addOwner(module.as<Module>().name, module, true); }

    /// Leaves out what `like` has, which an earlier row gives.
    void addType(const std::string &title, const Type &type, const Type *like = nullptr) {
        std::vector<std::string> names = memberNames(type);
        std::erase_if(names,
                      [&](const std::string &name) { return like && like->find(Value::string(name)); });
        listed.insert(&type);
        addRow(title, names);
    }

    std::string text() const {
        std::string table = tableHead({"In", "Members"});
        for (const Row &row : rows) {
            table +=
                tableRow({boost::join(row.titles, ", "), codeList({row.names.begin(), row.names.end()})});
        }
        return table;
    }

private:
    struct Row {
        std::vector<std::string> titles;
        std::set<std::string> names;
    };

    /// Some members are there only to say why they are refused.
    static bool isRefusal(const Value &member) {
        const auto *native = member.tryAs<Native>();
        return member.tryAs<Unavailable>() ||
               (native && native->spec.description.ends_with("which Stagelight never does."));
    }

    static bool isExceptionType(const Type &type) {
        return type.isSubtypeOf(pythonExceptionType("BaseException")) ||
               type.isSubtypeOf(*scalalib::knownException("Throwable"));
    }

    void addOwner(const std::string &title, const Value &owner, bool isTop) {
        const auto *module = owner.tryAs<Module>();
        if ((!module && !owner.is(Kind::Type)) || !listed.insert(&owner.object()).second) {
            return;
        }
        const KeyTable &members = module ? module->members : owner.as<Type>().members;
        std::vector<std::string> names = module ? module->memberNames() : memberNames(owner.as<Type>());
        std::erase_if(names, [&](const std::string &name) {
            const Value *member = members.find(Value::string(name));
            return member && isRefusal(*member);
        });
        if (!module && isExceptionType(owner.as<Type>())) {
            return;
        }
        addRow(isTop ? "**" + boost::replace_all_copy(title, "_", "\\_") + "**" : title, names);
        for (const KeyTable::Entry &member : members) {
            const auto *inner = member.value.tryAs<Module>();
            // A module with a dotted name has a row of its own.
            if (isTop && (!inner || inner->name.find('.') == std::string::npos)) {
                addOwner(std::string(member.key.asString()), member.value, false);
            }
        }
    }

    /// Classes with the same members share a row.
    void addRow(const std::string &title, const std::vector<std::string> &names) {
        constexpr std::size_t fewestShared = 5; // Fewer may be the same by chance.
        std::set<std::string> shown(names.begin(), names.end());
        std::erase_if(shown, [](const std::string &name) {
            return name.starts_with('_') || (name.starts_with('<') && name.ends_with('>'));
        });
        const auto same = std::ranges::find(rows, shown, &Row::names);
        if (same == rows.end() || shown.size() < fewestShared) {
            if (!shown.empty()) {
                rows.push_back({{title}, shown});
            }
        } else if (std::ranges::count(same->titles, title) == 0) {
            same->titles.push_back(title);
        }
    }

    std::vector<Row> rows;
    std::set<const Object *> listed;
};

} // namespace

std::string pythonLibraryTable() {
    MemberTable table;
    table.addModule(Value(py::builtinsModule()));
    for (const std::string_view name : pythonModuleNames()) {
        table.addModule(pythonModule(name));
    }
    for (const std::string_view name : {"urllib.error", "urllib.parse", "urllib.request"}) {
        table.addModule(web::urllibModule(name));
    }
    table.addModule(web::requestsModule("requests"));
    table.addModule(dbUtilsModule().object().attribute(Value::string("fs")));
    return table.text();
}

std::string plottingLibraryTable() {
    MemberTable table;
    table.addModule(plotting::plottingModule("pandas"));
    table.addType("Index", plotting::indexType());
    table.addType("ndarray", plotting::arrayType());
    for (const std::string_view name : {"numpy", "seaborn", "matplotlib.pyplot"}) {
        table.addModule(plotting::plottingModule(name));
    }
    table.addType("Figure", plotting::figureType());
    table.addType("Axes", plotting::axesType());
    return table.text();
}

std::string scalaLibraryTable() {
    using scalalib::collectionType;
    using scalalib::Flavour;
    MemberTable table;
    const Type &any = scalalib::rootType();
    const Type &list = collectionType(Flavour::List);
    const Type &map = collectionType(Flavour::Map);
    table.addType("Any value", any);
    table.addType("A number", scalalib::primitiveType(Kind::Int32), &any);
    table.addType("A Char, besides", scalalib::primitiveType(Kind::Char),
                  &scalalib::primitiveType(Kind::Int32));
    table.addType("An Option", scalalib::someType(), &any);
    table.addType("A sequence", list, &any);
    for (const auto &[title, flavour] : {std::pair("A String, besides", Flavour::String),
                                         {"A buffer, besides", Flavour::ArrayBuffer},
                                         {"An Iterator, besides", Flavour::Iterator}}) {
        table.addType(title, collectionType(flavour), &list);
    }
    table.addType("A Set, beyond a sequence's", collectionType(Flavour::Set), &list);
    table.addType("A Map, beyond a sequence's", map, &list);
    table.addType("A mutable Map, besides", collectionType(Flavour::MutableMap), &map);
    for (const std::string_view name : scalaPackageNames()) {
        table.addModule(scalaPackage(name));
    }
    return table.text();
}

} // namespace stagelight::reference
