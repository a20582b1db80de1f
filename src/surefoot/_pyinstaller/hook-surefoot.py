from surefoot._pyinstaller import data_files, hidden_imports

hiddenimports = hidden_imports()
datas = data_files()
