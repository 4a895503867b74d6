#pragma once

#include "ui/compare/Sheet.h"

#include <QWidget>

namespace stagelight {

class Document;
class WatchPage;

/// One column's run in a Watch page of its own, with the way back. The open document is left alone.
class WatchedColumn : public QWidget {
    Q_OBJECT

public:
    /// The column must have run.
    WatchedColumn(const Comparison::Column &column, const QString &name, QWidget *parent = nullptr);
    ~WatchedColumn() override;

    const Document &program() const { return *document; }
    WatchPage &page() const { return *watching; }
    /// Goes to that step of that stage of the trace.
    void seek(int stage, int step);

signals:
    void closed();

private:
    std::unique_ptr<Document> document;
    WatchPage *watching = nullptr;
};

} // namespace stagelight
