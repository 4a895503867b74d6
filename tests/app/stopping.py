"""How the real command ends a program that would not end by itself.

Usage: stopping.py STAGELIGHT [TEST...]
"""

import os
import pty
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

STAGELIGHT = os.path.abspath(sys.argv.pop(1))


class Command(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()

    def start(self, text, *arguments, stdin=subprocess.DEVNULL):
        (self.folder / "program.py").write_text(text)
        process = subprocess.Popen(
            [STAGELIGHT, *arguments, "program.py"],
            cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.temporary), "XDG_DATA_HOME": str(self.folder / "data")},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def interrupt_once(self, process, pattern):
        """Presses Ctrl+C when the program has made a file."""
        while process.poll() is None and not any(self.folder.glob(pattern)):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)


class Interrupts(Command):
    def test_half_an_output_is_removed(self):
        process = self.start("print('begun')\nsc.range(10**12).saveAsTextFile('out')", "run")
        self.interrupt_once(process, "out/part-*")
        self.assertEqual(process.stdout.read(), "begun\n")
        self.assertFalse((self.folder / "out").exists())

    def test_nothing_stays_in_the_temporary_folder(self):
        text = "sc.range(9999).cache().count()\nopen('made.txt', 'w')\nwhile True: pass"
        process = self.start(text, "steps", "--conf", "spark.stagelight.blockMemory=1")
        self.interrupt_once(process, "tmp/*")
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_what_was_written_before_a_prompt_is_kept(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        process = self.start("log = open('log.txt', 'w')\nlog.write('kept')\ninput()", "run", stdin=terminal)
        self.interrupt_once(process, "log.txt")
        self.assertEqual((self.folder / "log.txt").read_text(), "kept")

    def test_endless_printing_ends_when_nobody_reads(self):
        process = self.start("while True: print('again')", "run")
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(), -signal.SIGPIPE)


class Memory(Command):
    def test_passing_the_limit_names_the_call_and_offers_spark(self):
        process = self.start("sc.range(10**12).collect()", "run", "--conf", "spark.stagelight.memoryLimit=120")
        message = process.stderr.read()
        self.assertEqual(process.wait(), 1)
        self.assertIn("program.py:1:18: Not in Stagelight: more than 120 MB of memory, in collect", message)
        self.assertIn("stagelight run --on-spark", message)


unittest.main()
