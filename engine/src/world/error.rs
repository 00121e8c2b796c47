//! Why the world refused a request.

/// A request about objects or components that cannot be met. Each `hint` is empty, or names the nearest right word.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum WorldError {
    #[error("there is no component {name:?}{hint}")]
    UnknownComponentType { name: String, hint: String },
    #[error("{object:?} has no {component}")]
    MissingComponent { object: String, component: String },
    #[error("{component} has no field {field:?}{hint}")]
    UnknownField { component: String, field: String, hint: String },
    #[error("{component}.{field}: {cause}")]
    InvalidValue { component: String, field: String, cause: String },
    #[error("{component}.{field} cannot be set in play; {advice}")]
    FixedField { component: String, field: String, advice: &'static str },
    #[error("{object:?} has {limit} components already")]
    TooManyComponents { object: String, limit: usize },
    #[error("there is no usable prefab {path:?}{hint}")]
    UnknownPrefab { path: String, hint: String },
    #[error("{name:?} was not spawned: the scene is full, or the place is out of range")]
    CannotSpawn { name: String },
}

impl From<WorldError> for ledge_script::Error {
    fn from(error: WorldError) -> Self {
        error.to_string().into()
    }
}
