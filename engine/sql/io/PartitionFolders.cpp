#include "engine/sql/io/PartitionFolders.h"

#include "engine/sql/io/CsvOptions.h"
#include "engine/sql/types/Cast.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace stagelight::sql {
namespace {

constexpr std::string_view nullFolderValue = "__HIVE_DEFAULT_PARTITION__";

std::string escapedForFolder(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        const bool isPlain = static_cast<unsigned char>(byte) >= ' ' &&
                             std::string_view("\"#%'*/:=?\\{[]^\x7F").find(byte) == std::string_view::npos;
        escaped += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", int{byte});
    }
    return escaped;
}

std::string unescapedFromFolder(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char code = 0;
        const bool isEscape =
            text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(&text[at + 1], &text[at + 1] + 2, code, 16).ptr == &text[at + 1] + 2;
        plain += isEscape ? static_cast<char>(code) : text[at];
        at += isEscape ? 2 : 0;
    }
    return repairUtf8(plain);
}

} // namespace

std::string partitionFolderName(const Field &field, const Value &value) {
    const std::string text = value.isNone() ? "" : toText(value, field.type);
    return escapedForFolder(field.name) + "=" + escapedForFolder(text.empty() ? nullFolderValue : text);
}

class PartitionFolders::Format final : public FileFormat {
public:
    Format(PartitionFolders folders, std::shared_ptr<const FileFormat> inner, int innerWidth)
        : folders(std::move(folders)), inner(std::move(inner)), innerWidth(innerWidth) {}

    std::string name() const override { return inner->name(); }
    bool isSplittable() const override { return inner->isSplittable(); }
    std::size_t folderColumns() const override { return folders.columns.size(); }

    std::vector<Value> folderValues(const FileEntry &file) const override {
        std::vector<Value> values;
        for (const std::string &text : folders.texts.at(file.path)) {
            values.push_back(text.empty() ? Value::none()
                                          : castValue(Value::string(text), DataType::String,
                                                      folders.columns[values.size()].type));
        }
        return values;
    }

    StreamPtr read(const Work &work, const FilePiece &piece, std::span<const int> wanted) const override {
        const std::size_t own = std::ranges::lower_bound(wanted, innerWidth) - wanted.begin();
        std::vector<Value> constants;
        const std::vector<Value> values = folderValues(piece.file);
        for (const int column : wanted.subspan(own)) {
            constants.push_back(values[column - innerWidth]);
        }
        return makeStream(
            [rows = inner->read(work, piece, wanted.first(own)), constants](Batch &batch, std::size_t limit) {
                const bool hasMore = rows->next(batch, limit);
                const std::size_t size = batch.size();
                for (const Value &constant : constants) {
                    batch.records.values.clear();
                    batch.records.fields.emplace_back().values.assign(size, constant);
                }
                return hasMore;
            });
    }

private:
    const PartitionFolders folders;
    const std::shared_ptr<const FileFormat> inner;
    const int innerWidth;
};

void PartitionFolders::add(const FileEntry &file, std::string_view folders) {
    Options none;
    const CsvOptions cells(none, false);
    Schema found;
    std::vector<std::string> values;
    for (const std::filesystem::path &part : std::filesystem::path(folders)) {
        const std::string name = part.string();
        if (const std::size_t equals = name.find('='); equals != std::string::npos) {
            const std::string value = unescapedFromFolder(name.substr(equals + 1));
            values.push_back(value == nullFolderValue ? "" : value);
            const DataType type = cells.widen({}, {values.back()});
            const bool staysText = type.is(DataType::Boolean) ||
                                   (type.is(DataType::Timestamp) && value.find(' ') == std::string::npos);
            found.push_back(
                {unescapedFromFolder(name.substr(0, equals)), staysText ? DataType::String : type});
        }
    }
    if (texts.empty()) {
        columns = found;
    } else if (!std::ranges::equal(columns, found, {}, &Field::name, &Field::name)) {
        fail("SparkRuntimeException",
             "[CONFLICTING_PARTITION_COLUMN_NAMES] Conflicting partition column names detected at " +
                 file.path,
             "Every file must be under the same kinds of name=value folders.");
    }
    for (std::size_t column = 0; column < columns.size(); ++column) {
        columns[column].type = commonCellType(columns[column].type, found[column].type);
    }
    texts[file.path] = std::move(values);
}

void PartitionFolders::takeDeclared(Schema &schema) {
    for (Field &column : columns) {
        const auto declared = std::ranges::find_if(
            schema, [&](const Field &field) { return sameName(field.name, column.name); });
        if (declared != schema.end()) {
            column.type = declared->type;
            schema.erase(declared);
        }
    }
}

std::shared_ptr<const FileFormat> PartitionFolders::extend(std::shared_ptr<const FileFormat> format,
                                                           Schema &schema) const {
    const int innerWidth = static_cast<int>(schema.size());
    schema.insert(schema.end(), columns.begin(), columns.end());
    return empty() ? format : std::make_shared<Format>(*this, std::move(format), innerWidth);
}

} // namespace stagelight::sql
