world closed.
Week { hours: Integer }.
