#pragma once

#include "engine/sql/plan/FileFormat.h"

namespace stagelight::sql {

/// One row for each line, or for each whole file.
class TextFormat final : public FileFormat {
public:
    explicit TextFormat(bool isWhole, bool isLatin1 = false) : isWhole(isWhole), isLatin1(isLatin1) {}

    std::string name() const override { return "text"; }
    bool isSplittable() const override { return !isWhole; }
    StreamPtr read(const Work &work, const FilePiece &piece, std::span<const int> wanted) const override;
    /// The same as plain strings.
    StreamPtr strings(const Work &work, const FilePiece &piece) const;

private:
    bool isWhole;
    bool isLatin1;
};

/// Strings as the only column of rows.
StreamPtr asRowsOfOne(StreamPtr strings);

} // namespace stagelight::sql
