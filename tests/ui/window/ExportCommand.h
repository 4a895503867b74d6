#pragma once

#include "tests/ui/Scratch.h"
#include "ui/document/RunProcess.h"
#include "ui/window/Samples.h"

namespace stagelight {

/// `stagelight export`, run to its end in a scratch folder with no display.
struct ExportCommand {
    int operator()(const QString &view, const QString &out,
                   const QString &program = samplesFolder() + "/word_count.py") {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char *name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            environment.remove(name);
        }
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(scratch.path());
        process.start(RunProcess::childExecutable(),
                      QStringList{"export", view, program, "-o", out} + options);
        EXPECT_TRUE(process.waitForFinished(-1));
        errors = process.readAllStandardError().toStdString();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

    QString program(const std::string &statements) const {
        return scratch.write("p.py",
                             "from pyspark import SparkContext\nsc = SparkContext()\n" + statements + "\n");
    }

    ScratchDir scratch;
    QStringList options;
    std::string errors;
};

} // namespace stagelight
