from surefoot._pyinstaller import hidden_imports

hiddenimports = hidden_imports(for_arcade=True)
