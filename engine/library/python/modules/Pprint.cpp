#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Set.h"
#include "engine/library/python/Streams.h"
#include "engine/library/python/Strings.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/value/python/PythonText.h"

namespace stagelight::py {
namespace {

/// Puts a value on one line if it fits, and otherwise each of its items on a line of their own.
class PrettyPrinter {
public:
    /// The options start at argument `first`.
    PrettyPrinter(const Call &call, std::size_t first)
        : step(indexOr(call, first, 1)), width(indexOr(call, first + 1, 80)),
          isCompact(flagOr(call, first + 3, false)), sortsDicts(flagOr(call, first + 4, true)) {
        refuseArguments(call, {first + 2});
    }

    std::string textOf(const Value &value) {
        write(value, 0, 0);
        return std::move(out);
    }

private:
    static bool isPlain(const Value &value) {
        return (isSequence(value) || value.is(Kind::Dict)) && !value.object().type();
    }
    static std::int64_t widthOf(std::string_view text) {
        return static_cast<std::int64_t>(countCodePoints(text));
    }

    static std::vector<Value> inOrder(std::vector<Value> items) {
        if (raises("TypeError", [&] { sortItems(items, {}, false); })) {
            unsupported("pprint of keys that cannot be compared with each other");
        }
        return items;
    }
    std::vector<Value> entriesOf(const Value &dict) const {
        return sortsDicts ? inOrder(pairsOf(dict.as<Dict>())) : pairsOf(dict.as<Dict>());
    }

    /// A copy whose plain repr has every dict's keys in order.
    Value tidied(const Value &value) const {
        if (!isPlain(value)) {
            return value;
        }
        const NestingGuard guard;
        std::vector<Value> items = value.is(Kind::Dict) ? entriesOf(value) : collect(value);
        for (Value &item : items) {
            item = tidied(item);
        }
        return callWith(Value(typeOf(value)), makeList(std::move(items)));
    }
    std::string flat(const Value &value) const { return repr(tidied(value)); }
    void newLine(std::int64_t indent) { out += "\n" + repeatText(" ", indent); }

    /// `reserved` counts what will follow on the same line.
    void write(const Value &value, std::int64_t indent, std::int64_t reserved) {
        const NestingGuard guard;
        const std::string line = flat(value);
        const bool isFlavoured = value.is(Kind::Dict) && !isPlain(value);
        if (widthOf(line) <= width - indent - reserved ||
            !(isPlain(value) || isFlavoured || asSet(value) || value.isString()) || !truth(value)) {
            out += line;
        } else if (value.isString()) {
            writeString(value.asString(), indent, reserved);
        } else if (isFlavoured) {
            writeFlavoured(value, indent, reserved);
        } else if (value.is(Kind::Dict)) {
            writeEntries(entriesOf(value), indent, reserved + 1);
        } else {
            const std::string opener = line.substr(0, line.starts_with('f') ? line.find('{') + 1 : 1);
            const std::string closer =
                line.substr(line.size() - (opener.size() > 1 || line.ends_with(",)") ? 2 : 1));
            out += opener;
            writeItems(asSet(value) ? inOrder(collect(value)) : collect(value), indent + widthOf(opener) - 1,
                       reserved + widthOf(closer));
            out += closer;
        }
    }

    void writeFlavoured(const Value &dict, std::int64_t indent, std::int64_t reserved) {
        const std::string_view name = typeName(dict);
        indent += widthOf(name) + 1;
        out.append(name) += '(';
        if (name == "Counter") {
            writeEntries(collect(invoke("most_common", {dict})), indent, reserved + 2);
        } else if (name == "defaultdict") {
            out += flat(dict.as<Dict>().fallback) + ",";
            newLine(indent);
            writeEntries(entriesOf(dict), indent, reserved + 2);
        } else {
            write(makeList(pairsOf(dict.as<Dict>())), indent, reserved + 1);
        }
        out += ')';
    }

    void writeEntries(const std::vector<Value> &pairs, std::int64_t indent, std::int64_t reserved) {
        out += "{" + repeatText(" ", step - 1);
        for (const Value &pair : pairs) {
            const std::string key = flat(itemsOf(pair)[0]) + ": ";
            out += key;
            write(itemsOf(pair)[1], indent + step + widthOf(key), &pair == &pairs.back() ? reserved : 1);
            if (&pair != &pairs.back()) {
                out += ',';
                newLine(indent + step);
            }
        }
        out += '}';
    }

    void writeItems(const std::vector<Value> &items, std::int64_t indent, std::int64_t reserved) {
        out += repeatText(" ", step - 1);
        indent += step;
        std::int64_t used = 0; // Of a line that compact items share, with the separators.
        for (const Value &item : items) {
            const bool isLast = &item == &items.back();
            const std::int64_t room = width - indent + 1 - (isLast ? reserved : 0);
            const std::int64_t needed = isCompact ? widthOf(flat(item)) + 2 : room + 1;
            const bool sharesLine = used > 0 && used + needed <= room;
            if (&item != items.data()) {
                out += sharesLine ? ", " : ",";
                sharesLine ? void() : newLine(indent);
            }
            used = (sharesLine ? used : 0) + (needed <= room ? needed : 0);
            needed <= room ? void(out += flat(item)) : write(item, indent, isLast ? reserved : 1);
        }
    }

    /// As adjacent literals, broken after spaces and line ends.
    void writeString(std::string_view text, std::int64_t indent, std::int64_t reserved) {
        const bool isWhole = out.empty();
        indent += isWhole ? 1 : 0;
        reserved += isWhole ? 1 : 0;
        std::vector<std::string> pieces;
        const std::vector<Value> lines = splitLines(text, true);
        for (const Value &line : lines) {
            pieces.emplace_back();
            for (std::string_view rest = line.asString(); !rest.empty();) {
                const std::string_view word =
                    rest.substr(0, rest.find_first_not_of(" \t\n\r", rest.find_first_of(" \t\n\r")));
                rest.remove_prefix(word.size());
                const std::int64_t room =
                    width - indent - (rest.empty() && &line == &lines.back() ? reserved : 0);
                if (!pieces.back().empty() && widthOf(stringRepr(pieces.back() + std::string(word))) > room) {
                    pieces.emplace_back();
                }
                pieces.back() += word;
            }
        }
        out += isWhole && pieces.size() > 1 ? "(" : "";
        for (const std::string &piece : pieces) {
            &piece == pieces.data() ? void() : newLine(indent);
            out += stringRepr(piece);
        }
        out += isWhole && pieces.size() > 1 ? ")" : "";
    }

    std::int64_t step;
    std::int64_t width;
    bool isCompact;
    bool sortsDicts;
    std::string out;
};

} // namespace

void definePprint(StandardModule &module) {
    module.hasEffects = true;
    module.addFunctions({
        withEffects({"pprint", "object, stream?, indent?, width?, depth?, *, compact?, sort_dicts?",
                     "Prints a value over as many lines as it needs.", "pprint(rdd.take(5))",
                     [](Call &call) {
                         const Value text = Value::string(PrettyPrinter(call, 2).textOf(call[0]) + "\n");
                         invoke("write",
                                {call.given(1) ? call[1] : consoleStream(ConsoleStream::Output), text});
                         return Value::none();
                     }}),
        {"pformat", "object, indent?, width?, depth?, *, compact?, sort_dicts?",
         "The text that pprint would print.", "",
         [](Call &call) { return Value::string(PrettyPrinter(call, 1).textOf(call[0])); }},
    });
}

} // namespace stagelight::py
