#pragma once

#include "engine/pipeline/DataFiles.h"

#include <QDialog>

#include <functional>
#include <memory>

class QLabel;
class QPushButton;

namespace stagelight {

class Picker;
class PreviewTable;
class RunProcess;
class Tabs;

/// Shows the first rows of a CSV file as Spark would read them, while its options are chosen.
class CsvDialog : public QDialog {
    Q_OBJECT

public:
    explicit CsvDialog(const QString &file, QWidget *parent = nullptr);
    ~CsvDialog() override;

    pipeline::CsvChoice choice() const;
    /// The rows shown are those of the present choice.
    bool isCurrent() const { return hasRows; }

private:
    void layOut();
    void preview(const std::string &program, const std::function<void(const trace::Trace &)> &use);
    void showChoice(const pipeline::CsvChoice &chosen);
    void refresh();
    void showRows(const trace::Trace &trace);

    QString file;
    Picker *separator;
    Tabs *header;
    Picker *encoding;
    PreviewTable *table;
    QLabel *caption;
    QLabel *notice;
    QPushButton *adder = nullptr;
    std::unique_ptr<RunProcess> process;
    bool hasRows = false;
};

} // namespace stagelight
