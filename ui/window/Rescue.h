#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <QLockFile>
#include <QObject>

#include <memory>
#include <optional>

class QTimer;

namespace stagelight {

class Document;

/// Keeps a copy of a document's unsaved text in Stagelight's data folder. The copy goes when the text is
/// saved or this is destroyed, so one that outlives its process holds edits that nobody chose to discard.
class RescueCopy : public QObject {
    Q_OBJECT

public:
    explicit RescueCopy(const Document &document);
    ~RescueCopy() override;

    /// Does now what otherwise happens within a second of a change. Returns whether it worked.
    bool update();

private:
    const Document &document;
    QString file;
    QLockFile inUse;
    QTimer *delay;
};

/// A copy that was left behind.
struct RescuedEdits {
    QString copy; ///< The file that holds them.
    QString name;
    QString path;
    SourceLanguage language = SourceLanguage::Python;
    QByteArray text;

    /// The newest, if there are any.
    static std::optional<RescuedEdits> find();
    /// The saved program with the edits as one undo step; untitled if its file has gone or changed since.
    std::unique_ptr<Document> restore() const;
};

} // namespace stagelight
