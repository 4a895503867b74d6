#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/syntax/TextEdit.h"

#include <QDir>

namespace stagelight {

/// What becomes of a program's inputs when it is saved in another folder, and the two ways to keep them:
/// copying them along, or rewriting their paths.
class Relocation {
public:
    /// `filesRead` are absolute paths from the program's traces. The text's own paths are looked at too.
    Relocation(const std::string &text, SourceLanguage language, const QStringList &filesRead,
               const QDir &from, const QDir &to);

    /// The files, relative to the old folder, that the program would no longer find as they are.
    const QStringList &lostInputs() const { return lost; }

    /// Each lies within the old folder, and nothing is in its place in the new one.
    bool canCopy() const;
    /// Throws DiskError.
    void copyInputs() const;

    /// Each is named by a string in the program.
    bool canRepoint() const { return repointsAll; }
    /// Makes those strings lead to the same files from the new folder.
    const std::vector<TextEdit> &repointingEdits() const { return edits; }

private:
    QDir from;
    QDir to;
    QStringList lost;
    std::vector<TextEdit> edits;
    bool repointsAll = true;
};

} // namespace stagelight
