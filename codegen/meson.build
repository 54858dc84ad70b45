# A machine often has several Pythons, and only some of them have Jinja2.
python_names = get_option('python') != '' ? [get_option('python')] : ['python3', '/usr/bin/python3', 'python']
python_probe = 'import sys, jinja2; print(sys.executable); sys.exit(sys.version_info < (3, 9))'
python_found = false
foreach name : python_names
  mortise_python = find_program(name, native: true, required: false)
  if mortise_python.found()
    python_answer = run_command(mortise_python, '-c', python_probe, check: false)
    python_found = python_answer.returncode() == 0
  endif
  if python_found
    break
  endif
endforeach
if not python_found
  error('Mortise needs Python 3.9 or later with Jinja2: install python3-jinja2 (or "pip install jinja2"),',
        'or name another Python with -Dpython=PATH.')
endif
# What is on PATH may be a version manager's script, which takes longer to start than the generator does to run.
if get_option('python') == ''
  mortise_python = find_program(python_answer.stdout().strip(), native: true)
endif

# Meson cannot give a program arguments, and a shebang cannot hold a space, so a script names the Python.
mortise_generator = configure_file(
  input: 'run_mortise.py.in',
  output: 'run_mortise.py',
  configuration: {'PYTHON': mortise_python.full_path(), 'LAUNCHER': meson.current_source_dir() / 'bin/mortise'},
)
meson.override_find_program('mortise', mortise_generator)

# custom_target(input: 'game.ecs', kwargs: mortise_schema) gives game.h and game.c.
mortise_schema = {
  'output': ['@BASENAME@.h', '@BASENAME@.c'],
  'depfile': '@BASENAME@.d',
  'command': [
    mortise_python, '-B', files('bin/mortise'),
    'generate', '@INPUT@', '-o', '@OUTDIR@', '--depfile', '@DEPFILE@', '--keep-unchanged',
  ],
}

if meson.is_subproject()
  subdir_done()
endif

# bin/mortise looks for these in ../share/mortise, so an installed prefix can be moved.
install_data('bin/mortise', install_dir: 'bin', install_mode: 'rwxr-xr-x')
install_subdir('mortise', install_dir: 'share/mortise', exclude_directories: ['__pycache__'])
install_subdir('../schema', install_dir: 'share/mortise/schema', strip_directory: true, exclude_files: ['game.ecs'])
if get_option('python') != ''
  configure_file(
    input: 'python.txt.in',
    output: 'python.txt',
    configuration: {'MORTISE_PYTHON': mortise_python.full_path()},
    install_dir: 'share/mortise',
  )
endif
