#include "ui/window/Rescue.h"

#include "engine/host/Paths.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/document/SpanMapping.h"

#include <QDataStream>
#include <QDateTime>
#include <QDir>
#include <QTimer>
#include <QUuid>

namespace stagelight {
namespace {

QDir rescueFolder() {
    return {QString::fromStdString(textOfPath(userDataFolder() / "unsaved"))};
}

QString lockOfCopy(const QString &copy) {
    return copy + ".lock";
}

} // namespace

RescueCopy::RescueCopy(const Document &document)
    : document(document),
      file(rescueFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".edits")),
      inUse(lockOfCopy(file)), delay(new QTimer(this)) {
    delay->setSingleShot(true);
    delay->setInterval(1000);
    connect(delay, &QTimer::timeout, this, &RescueCopy::update);
    const auto schedule = [this] {
        if (!delay->isActive()) {
            delay->start();
        }
    };
    connect(&document, &Document::textChanged, this, schedule);
    connect(&document, &Document::fileChanged, this, schedule);
}

RescueCopy::~RescueCopy() {
    QFile::remove(file);
}

bool RescueCopy::update() {
    if (!document.isModified()) {
        QFile::remove(file);
        inUse.unlock();
        return true;
    }
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << document.displayName() << document.path() << document.language()
           << QByteArray::fromStdString(document.text());
    if (!rescueFolder().mkpath(".") || !(inUse.isLocked() || inUse.tryLock())) {
        return false;
    }
    try {
        writeWholeFile(file, bytes);
    } catch (const DiskError &) {
        return false; // the user asked for no such file, and Save reports its own errors
    }
    return true;
}

std::optional<RescuedEdits> RescuedEdits::find() {
    for (const QFileInfo &copy : rescueFolder().entryInfoList({"*.edits"}, QDir::Files, QDir::Time)) {
        QLockFile inUse(lockOfCopy(copy.filePath()));
        inUse.setStaleLockTime(0);
        QFile file(copy.filePath());
        if (inUse.tryLock() && file.open(QIODevice::ReadOnly)) {
            RescuedEdits edits{.copy = copy.filePath()};
            QDataStream stream(&file);
            stream >> edits.name >> edits.path >> edits.language >> edits.text;
            if (stream.status() == QDataStream::Ok) {
                return edits;
            }
        }
    }
    return std::nullopt;
}

std::unique_ptr<Document> RescuedEdits::restore() const {
    std::unique_ptr<Document> document;
    try {
        // Saving to a file that has changed since would replace those changes unseen.
        const bool hasChanged = QFileInfo(path).lastModified() > QFileInfo(copy).lastModified();
        document = hasChanged ? nullptr : Document::open(path);
    } catch (const DiskError &) {
        document = nullptr;
    }
    if (!document) {
        document = std::make_unique<Document>("", language);
    }
    document->apply(RescueCopy::tr("Restore edits"), {editBetween(document->text(), text.toStdString())});
    return document;
}

} // namespace stagelight
