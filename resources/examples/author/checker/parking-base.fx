world closed.
Driver { resident: Boolean, cars: Integer }.
