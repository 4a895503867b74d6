#pragma once

#include <QCoreApplication>

class QWidget;

namespace stagelight {

struct DiskError;
class Document;
class Relocation;

/// The conversations with the user that lead to a saved document. Each returns false if the user backs out or
/// the file cannot be written, which it has then told them.
class Saving {
    Q_DECLARE_TR_FUNCTIONS(Saving)

public:
    Saving(Document &document, QWidget *window) : document(document), window(window) {}

    /// Asks for a place first if the document is untitled, a sample or a notebook.
    bool save();
    bool saveAs();
    /// Offers to save any edits. True when the document may go.
    bool confirmClose();

private:
    bool hasOwnFile() const;
    QString suggestedPath() const;
    bool confirmOverwrite();
    bool saveTo(const QString &path);
    bool offerOtherPlace(const DiskError &error);
    bool keepInputs(const Relocation &relocation);

    Document &document;
    QWidget *window;
};

} // namespace stagelight
