#include "engine/library/Unicode.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/value/Text.h"

namespace stagelight::py {
namespace {

enum class Quoting : std::uint8_t { Minimal, All, NonNumeric, None };

struct Dialect {
    /// From the optional name of a dialect at `index`, and the keywords.
    Dialect(const Call &call, std::size_t index) {
        const std::string_view name = textOr(call, index, "excel");
        if (!isAmong(name, "excel excel-tab unix")) {
            fail("_csv.Error", "unknown dialect", "To name the separator, write delimiter=';'.");
        }
        delimiter = name == "excel-tab" ? '\t' : ',';
        lineEnd = name == "unix" ? "\n" : "\r\n";
        quoting = name == "unix" ? Quoting::All : Quoting::Minimal;
        for (const Keyword &option : call.keywords) {
            set(option.name.asString(), option.value);
        }
        quoting = quote == noCharacter ? Quoting::None : quoting;
    }

    void set(std::string_view option, const Value &value) {
        if (isAmong(option, "delimiter quotechar escapechar")) {
            std::string_view text = value.isString() ? value.asString() : "";
            if (countCodePoints(text) != 1 && (!value.isNone() || option == "delimiter")) {
                fail("TypeError", fmt::format("\"{}\" must be a 1-character string", option),
                     "For a longer separator use line.split(...).");
            }
            (option == "delimiter"   ? delimiter
             : option == "quotechar" ? quote
                                     : escape) = text.empty() ? noCharacter : takeCodePoint(text);
        } else if (isAmong(option, "doublequote skipinitialspace strict")) {
            (option == "doublequote" ? doublesQuotes
             : option == "strict"    ? isStrict
                                     : skipsSpace) = truth(value);
        } else if (option == "lineterminator") {
            lineEnd = str(value);
        } else if (option == "quoting" && toIndex(value) >= 0 &&
                   toIndex(value) <= static_cast<int>(Quoting::None)) {
            quoting = static_cast<Quoting>(toIndex(value));
        } else {
            fail("TypeError",
                 option == "quoting"
                     ? "bad \"quoting\" value"
                     : fmt::format("'{}' is an invalid keyword argument for this function", option));
        }
    }

    static constexpr char32_t noCharacter = 0x110000;
    char32_t delimiter;
    char32_t quote = '"';
    char32_t escape = noCharacter;
    Quoting quoting;
    std::string lineEnd;
    bool doublesQuotes = true;
    bool skipsSpace = false;
    bool isStrict = false;
};

/// Reads one record, which may go on over several lines inside quotes.
class RecordParser {
public:
    explicit RecordParser(const Dialect &dialect) : dialect(dialect) {}

    /// Says whether the record is complete.
    bool feed(std::string_view line) {
        while (!line.empty()) {
            take((line.front() & 0x80) == 0 ? std::exchange(line, line.substr(1)).front()
                                            : takeCodePoint(line));
        }
        if (state != State::Quoted && state != State::Ended && !isEscaped) {
            take('\n');
        }
        return state == State::Ended;
    }
    /// At the end of the input, inside quotes.
    void finish() {
        if (dialect.isStrict) {
            fail("_csv.Error", "unexpected end of data");
        }
        endField();
    }

    std::vector<Value> fields;

private:
    enum class State : std::uint8_t { Start, Plain, Quoted, AfterQuote, Ended };

    void take(char32_t character) {
        const bool isLineEnd = character == '\n' || character == '\r';
        const bool isQuote = character == dialect.quote && dialect.quoting != Quoting::None;
        if (state == State::Ended) {
            if (!isLineEnd) {
                fail("_csv.Error", "new-line character seen in unquoted field - do you need to open the file "
                                   "with newline=''?");
            }
        } else if (std::exchange(isEscaped, false)) {
            appendCodePoint(field, character);
        } else if (character == dialect.escape && state != State::AfterQuote) {
            isEscaped = true;
            state = state == State::Start ? State::Plain : state;
        } else if (state == State::Quoted) {
            isQuote ? void(state = dialect.doublesQuotes ? State::AfterQuote : State::Plain)
                    : appendCodePoint(field, character);
        } else if (state == State::Start && character == ' ' && dialect.skipsSpace) {
            isBlank = false;
        } else if (isLineEnd || character == dialect.delimiter) {
            if (!isLineEnd || !isBlank || state != State::Start) {
                endField();
            }
            state = isLineEnd ? State::Ended : State::Start;
        } else if (isQuote && state == State::Start) {
            wasQuoted = true;
            state = State::Quoted;
        } else if (state == State::AfterQuote && !isQuote && dialect.isStrict) {
            fail("_csv.Error", fmt::format("'{}' expected after '{}'", characterText(dialect.delimiter),
                                           characterText(dialect.quote)));
        } else {
            appendCodePoint(field, character);
            state = isQuote && state == State::AfterQuote ? State::Quoted : State::Plain;
        }
    }
    void endField() {
        const bool isNumber = dialect.quoting == Quoting::NonNumeric && !wasQuoted && !field.empty();
        fields.push_back(isNumber ? callWith(Value(floatType()), Value::string(field))
                                  : Value::string(field));
        field.clear();
        wasQuoted = isBlank = false;
    }

    const Dialect &dialect;
    State state = State::Start;
    std::string field;
    bool isBlank = true;
    bool isEscaped = false;
    bool wasQuoted = false;
};

/// Gives lists, or as a DictReader dicts.
class CsvReader final : public Iterator {
public:
    CsvReader(const Value &source, Dialect dialect)
        : lines(py::iterate(source)), dialect(std::move(dialect)) {}

    const Type *type() const override {
        static const Type &type = builtinType(
            {.name = "_csv.reader", .parent = &iteratorType(), .lacking = "dialect reader restkey restval"});
        return &type;
    }
    Value attribute(const Value &name) override {
        return name.asString() == "line_num"                        ? Value::integer(linesRead)
               : name.asString() == "fieldnames" && names.isBound() ? fieldNames()
                                                                    : Value();
    }
    bool next(Value &item) override {
        if (!names.isBound()) {
            return nextRow(item);
        }
        const Value keys = fieldNames();
        Value row;
        do {
            if (keys.isNone() || !nextRow(row)) {
                return false;
            }
        } while (itemsOf(row).empty());
        const Ref<Dict> record = make<Dict>();
        std::span<const Value> fields = itemsOf(row);
        for (const Value &key : itemsOf(keys)) {
            record->table()[key] =
                fields.empty() ? missing : std::exchange(fields, fields.subspan(1)).front();
        }
        if (!fields.empty()) {
            record->table()[restKey] = makeList({fields.begin(), fields.end()});
        }
        item = record;
        return true;
    }

    Value names; ///< Unbound for plain rows, and None until the header is read.
    Value restKey;
    Value missing;

private:
    Value fieldNames() {
        if (names.isNone()) {
            nextRow(names);
        }
        return names;
    }
    bool nextRow(Value &row) {
        RecordParser parser(dialect);
        Value line;
        for (bool isFirst = true;; isFirst = false, Runtime::current().step()) {
            if (!lines->next(line)) {
                if (isFirst) {
                    return false;
                }
                parser.finish();
                break;
            }
            if (!line.isString()) {
                fail("_csv.Error",
                     fmt::format(
                         "iterator should return strings, not {} (the file should be opened in text mode)",
                         shownTypeName(line)));
            }
            if (++linesRead; parser.feed(line.asString())) {
                break;
            }
        }
        row = makeList(std::move(parser.fields));
        return true;
    }

    Ref<Iterator> lines;
    Dialect dialect;
    std::int64_t linesRead = 0;
};

const Type &csvWriterType();

class CsvWriter final : public Object {
public:
    CsvWriter(Value file, Dialect dialect) : file(std::move(file)), dialect(std::move(dialect)) {}

    const Type *type() const override { return &csvWriterType(); }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
    Value attribute(const Value &name) override { return name.asString() == "fieldnames" ? names : Value(); }

    Value writeFields(const std::vector<Value> &fields) const {
        std::string line;
        for (const Value &field : fields) {
            line.append(&field == fields.data() ? "" : characterText(dialect.delimiter))
                .append(fieldText(field, fields.size() == 1));
        }
        return invoke("write", {file, Value::string(line + dialect.lineEnd)});
    }
    Value writeRow(const Value &row) const {
        if (!names.isBound()) {
            return writeFields(collect(row));
        }
        if (const Value extra = arithmetic(BinaryOperator::Subtract, invoke("keys", {row}), names);
            refusesExtras && truth(extra)) {
            fail("ValueError", "dict contains fields not in fieldnames: " + reprList(collect(extra)));
        }
        std::vector<Value> fields;
        forEach(names, [&](const Value &name) { fields.push_back(invoke("get", {row, name, missing})); });
        return writeFields(fields);
    }

    Value names; ///< Unbound unless it is a DictWriter.
    Value missing;
    bool refusesExtras = true;

private:
    std::string fieldText(const Value &field, bool isAlone) const {
        const std::string text = field.isNone() ? "" : str(field);
        bool isQuoted = dialect.quoting == Quoting::All ||
                        (dialect.quoting == Quoting::NonNumeric && !isNumeric(field)) ||
                        (isAlone && text.empty());
        std::string out;
        for (std::string_view rest = text; !rest.empty();) {
            const char32_t character = takeCodePoint(rest);
            const bool isSpecial = character == dialect.delimiter || character == dialect.quote ||
                                   character == '\n' || character == '\r';
            if (character == dialect.escape ||
                (isSpecial && (dialect.quoting == Quoting::None ||
                               (character == dialect.quote && !dialect.doublesQuotes)))) {
                if (dialect.escape == Dialect::noCharacter) {
                    fail("_csv.Error", "need to escape, but no escapechar set");
                }
                appendCodePoint(out, dialect.escape);
            } else if (isSpecial) {
                isQuoted = true;
                out += character == dialect.quote ? characterText(character) : "";
            }
            appendCodePoint(out, character);
        }
        return isQuoted && dialect.quoting != Quoting::None
                   ? characterText(dialect.quote) + out + characterText(dialect.quote)
                   : out;
    }

    Value file;
    Dialect dialect;
};

const Type &csvWriterType() {
    static const Type &type = builtinType({
        .name = "_csv.writer",
        .methods =
            {
                withEffects({"writerow", "row", "Writes one record.", "",
                             [](Call &call) { return call.self<CsvWriter>().writeRow(call[1]); }}),
                withEffects({"writerows", "rows", "Writes many records.", "",
                             [](Call &call) {
                                 forEach(call[1],
                                         [&](const Value &row) { call.self<CsvWriter>().writeRow(row); });
                                 return Value::none();
                             }}),
                withEffects({"writeheader", "", "Writes a DictWriter's field names.", "",
                             [](Call &call) {
                                 return call.self<CsvWriter>().writeFields(
                                     collect(attributeOf(call[0], "fieldnames")));
                             }}),
            },
        .lacking = "dialect",
    });
    return type;
}

} // namespace

void defineCsv(StandardModule &module) {
    for (std::int64_t number = 0;
         const std::string_view name : wordsOf("QUOTE_MINIMAL QUOTE_ALL QUOTE_NONNUMERIC QUOTE_NONE")) {
        module.add(name, Value::integer(number++));
    }
    module.addTypes({&pythonExceptionType("_csv.Error")});
    module.addFunctions({
        {"reader", "lines, dialect?, **options", "Turns lines into lists of fields, minding quotes.",
         "next(csv.reader([line]))",
         [](Call &call) -> Value { return make<CsvReader>(call[0], Dialect(call, 1)); }},
        {"DictReader", "f, fieldnames?, restkey?, restval?, dialect?, **options",
         "Turns lines into dicts, keyed by the first line.", "",
         [](Call &call) -> Value {
             const Ref<CsvReader> reader = make<CsvReader>(call[0], Dialect(call, 4));
             reader->names = call.given(1) ? makeList(collect(call[1])) : Value::none();
             reader->restKey = call.valueOr(2, Value::none());
             reader->missing = call.valueOr(3, Value::none());
             return reader;
         }},
        {"writer", "file, dialect?, **options", "Writes lists of fields as lines.", "",
         [](Call &call) -> Value { return make<CsvWriter>(call[0], Dialect(call, 1)); }},
        {"DictWriter", "f, fieldnames, restval?, extrasaction?, dialect?, **options",
         "Writes dicts as lines.", "",
         [](Call &call) -> Value {
             const Ref<CsvWriter> writer = make<CsvWriter>(call[0], Dialect(call, 4));
             writer->names = makeList(collect(call[1]));
             writer->missing = call.valueOr(2, Value::string(""));
             writer->refusesExtras = textOr(call, 3, "raise") != "ignore";
             return writer;
         }},
    });
}

} // namespace stagelight::py
