//! A script with all that it imports, and what the names at their top levels mean.

use std::{collections::BTreeSet, rc::Rc, sync::Arc};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    error::{CompileError, CompileErrorKind, ErrorKind, Hint},
    library::Form,
    operations::arithmetic::Operator,
    parse::parse,
    syntax::{Access, Expr, Function, Link, Name, Node},
    value::{Text, Value},
};

const MAX_IMPORT_DEPTH: usize = 8;

/// The scripts that can be imported.
pub trait Sources {
    /// The text of the script at a path, or why it cannot be read. `None` if there is no such script.
    fn read(&self, path: &str) -> Option<Result<String, String>>;

    /// The path of each, to suggest one.
    fn paths(&self) -> Vec<&str>;
}

/// Paths, each with its text.
impl<const N: usize> Sources for [(&str, &str); N] {
    fn read(&self, path: &str) -> Option<Result<String, String>> {
        self.iter().find(|(known, _)| *known == path).map(|(_, text)| Ok((*text).into()))
    }

    fn paths(&self) -> Vec<&str> {
        self.iter().map(|(path, _)| *path).collect()
    }
}

/// The script is file 0, and its modules follow.
#[derive(Default)]
pub(crate) struct Modules {
    pub files: Vec<Module>,
    /// The constants that must be worked out, each as its file and its index there, after those that it can use.
    pub globals: Vec<(u32, usize)>,
    /// Every key that the files write in a map, assign to, or have as a text.
    pub keys: BTreeSet<Text>,
    /// Those of them that are not merely texts.
    pub fields: BTreeSet<Text>,
    pub hash: u64,
}

#[derive(Default)]
pub(crate) struct Module {
    pub path: Arc<str>,
    pub functions: Vec<Rc<Function>>,
    pub constants: Vec<Constant>,
    imports: Vec<Import>,
}

pub(crate) struct Constant {
    /// A function of its name that gives it.
    pub definition: Rc<Function>,
    pub value: ConstantValue,
    exported_as: Vec<Text>,
}

pub(crate) enum ConstantValue {
    Literal(Value),
    /// Its index in [`Modules::globals`].
    Global(u32),
}

struct Import {
    line: u32,
    alias: Text,
    file: u32,
}

/// Where a name is used.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub file: u32,
    /// How many of the file's constants can be seen: in the value of one, only those before it.
    pub constants: usize,
}

impl Modules {
    pub fn load(path: &str, text: &str, sources: &dyn Sources) -> Result<Self, CompileError> {
        let mut modules = Self::default();
        modules.add(path, text, sources, &mut Vec::new())?;
        Ok(modules)
    }

    /// `open` has the files that are being added, each imported by the one before.
    fn add(&mut self, path: &str, text: &str, sources: &dyn Sources, open: &mut Vec<u32>) -> Result<u32, CompileError> {
        let fault = |line: u32, kind| CompileError { file: path.into(), line: line as usize, kind };
        let script = parse(text).map_err(|error| fault(error.line, CompileErrorKind::Syntax(error.cause)))?;
        self.hash = xxh3_64_with_seed(text.as_bytes(), xxh3_64_with_seed(path.as_bytes(), self.hash));
        let file = self.files.len() as u32;
        self.files.push(Module { path: path.into(), ..Module::default() });
        open.push(file);
        let bodies = script.functions.iter().map(|function| &function.body);
        for statement in script.statements.iter().chain(bodies).flat_map(Expr::descendants) {
            self.note_keys(statement);
            if let Node::Import { path, alias } = &statement.node {
                let imported = self.import(path, sources, open)?.map_err(|kind| fault(statement.line, kind))?;
                let import = Import { line: statement.line, alias: alias.clone(), file: imported };
                self.files[file as usize].imports.push(import);
            }
        }
        open.pop();
        self.files[file as usize].functions = script.functions;
        for statement in script.statements {
            let line = statement.line;
            self.declare(file, statement).map_err(|kind| fault(line, kind))?;
        }
        Ok(file)
    }

    fn note_keys(&mut self, expression: &Expr) {
        match &expression.node {
            Node::Literal(value) => self.note_keys_in(value),
            Node::Map(entries) => entries.iter().for_each(|(key, _)| self.note_field(key)),
            // `+=` also begins a text that is not there yet.
            Node::Assign { target, operator, value }
                if operator.is_none() || value.may_be_text() && *operator == Some(Operator::Append) =>
            {
                if let [.., Link { access: Access::Field(key), .. }] = target.as_chain().1 {
                    self.note_field(key);
                }
            }
            _ => {}
        }
    }

    fn note_field(&mut self, key: &Text) {
        self.keys.insert(key.clone());
        self.fields.insert(key.clone());
    }

    fn note_keys_in(&mut self, literal: &Value) {
        match literal {
            Value::Text(text) => _ = self.keys.insert(text.clone()),
            Value::List(items) => items.iter().for_each(|item| self.note_keys_in(item)),
            Value::Map(map) => {
                map.keys().iter().for_each(|key| self.note_field(key));
                map.slots().iter().for_each(|item| self.note_keys_in(item));
            }
            _ => {}
        }
    }

    /// The outer error is in the module, and the inner one in the `import` itself.
    fn import(
        &mut self,
        path: &Text,
        sources: &dyn Sources,
        open: &mut Vec<u32>,
    ) -> Result<Result<u32, CompileErrorKind>, CompileError> {
        let known = self.files.iter().position(|module| *module.path == **path).map(|file| file as u32);
        Ok(match known {
            Some(file) if !open.contains(&file) => Ok(file),
            _ if known.is_some() || open.len() > MAX_IMPORT_DEPTH => Err(CompileErrorKind::ImportDepth),
            _ => match sources.read(path) {
                Some(Ok(text)) => Ok(self.add(path, &text, sources, open)?),
                Some(Err(cause)) => Err(CompileErrorKind::UnreadableModule { path: path.clone(), cause }),
                None => {
                    Err(CompileErrorKind::NoModule { path: path.clone(), hint: Hint::nearest(path, sources.paths()) })
                }
            },
        })
    }

    fn declare(&mut self, file: u32, statement: Expr) -> Result<(), CompileErrorKind> {
        let constants = &mut self.files[file as usize].constants;
        match statement.node {
            Node::Let { name, value: body, is_constant: true, is_exported } => {
                let value = body.literal().map(ConstantValue::Literal).unwrap_or_else(|| {
                    self.globals.push((file, constants.len()));
                    ConstantValue::Global(self.globals.len() as u32 - 1)
                });
                let exported_as = Vec::from_iter(is_exported.then(|| name.clone()));
                let definition = Rc::new(Function { name, parameters: Vec::new(), this_type: None, body: *body });
                constants.push(Constant { definition, value, exported_as });
            }
            Node::Export { name, alias } => {
                let constant = constants.iter_mut().rfind(|constant| constant.definition.name == name);
                let unknown = || CompileErrorKind::Syntax(format!("there is no constant `{name}` to export"));
                constant.ok_or_else(unknown)?.exported_as.push(alias);
            }
            Node::Import { .. } | Node::Literal(Value::Unit) => {}
            _ => return Err(CompileErrorKind::TopLevelStatement),
        }
        Ok(())
    }

    /// The file that `a::b::` leads to from a line. An alias that is used twice means the last import before the line.
    pub fn follow(&self, mut file: u32, line: u32, aliases: &[Text]) -> Result<u32, ErrorKind> {
        for alias in aliases {
            let imports = || self.files[file as usize].imports.iter().filter(|import| import.alias == *alias);
            let import = imports().filter(|import| import.line <= line).max_by_key(|import| import.line);
            file = import.or(imports().next()).ok_or_else(|| ErrorKind::NoModule { name: alias.clone() })?.file;
        }
        Ok(file)
    }

    /// The constant that a name means. A plain name that means none is no error yet, as it may be a function's.
    pub fn constant(
        &self,
        scope: Scope,
        line: u32,
        Name { modules, name }: &Name,
    ) -> Result<Option<&Constant>, ErrorKind> {
        let is_own = modules.iter().all(|module| *module == "global");
        let file = if is_own { scope.file } else { self.follow(scope.file, line, modules)? };
        let constants = &self.files[file as usize].constants;
        let has_name = |constant: &&Constant| constant.definition.name == *name;
        let found = if is_own {
            constants.iter().take(scope.constants).rfind(has_name)
        } else {
            constants.iter().rfind(|constant| constant.exported_as.contains(name))
        };
        let name = name.clone();
        match (found, constants.iter().find(has_name)) {
            (Some(constant), _) => Ok(Some(constant)),
            (None, Some(_)) if is_own => Err(ErrorKind::ConstantNotReady { name }),
            (None, Some(_)) => Err(ErrorKind::NotExported { name }),
            (None, None) if modules.is_empty() => Ok(None),
            (None, None) => {
                let hint = Hint::nearest(&name, constants.iter().map(|constant| constant.definition.name.as_str()));
                Err(ErrorKind::NoVariable { name, hint })
            }
        }
    }

    /// The functions that a name can mean in a file, with their indices among those of all files. As in Rhai, a
    /// module sees those of the script after its own.
    pub fn functions_named<'a>(&'a self, file: u32, name: &'a Text) -> impl Iterator<Item = (u32, &'a Function)> {
        let files = [file as usize].into_iter().chain((file != 0).then_some(0));
        files.flat_map(move |file| {
            let first: usize = self.files[..file].iter().map(|module| module.functions.len()).sum();
            let functions = (first as u32..).zip(&self.files[file].functions);
            functions.filter(move |(_, function)| function.name == *name).map(|(index, function)| (index, &**function))
        })
    }

    /// The function that a call without a dot means, if it is the script's own.
    pub fn function(&self, file: u32, name: &Text, count: usize) -> Option<u32> {
        let fits = |function: &Function| function.parameters.len() == count && function.this_type.is_none();
        self.functions_named(file, name).find(|(_, function)| fits(function)).map(|(index, _)| index)
    }
}

impl Module {
    /// How its functions are written.
    pub fn forms(&self) -> Vec<Form> {
        let form = |function: &Rc<Function>| {
            let parameters: Vec<_> = function.parameters.iter().map(Text::as_str).collect();
            Form::new(&format!("{}({})", function.name, parameters.join(", ")))
        };
        self.functions.iter().map(form).collect()
    }
}
